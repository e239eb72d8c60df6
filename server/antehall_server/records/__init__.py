"""What outlives a room, in SQL. Nothing outside this package knows which database that is.

Each area has a module with its tables and queries, and revisions in `migrations/versions/`.
"""
