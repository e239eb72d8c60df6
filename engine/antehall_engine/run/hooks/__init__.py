"""The base class of each type of content, with the hooks that it can answer to."""
