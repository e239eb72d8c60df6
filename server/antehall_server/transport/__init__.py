"""Bytes to WebSocket frames and back. It knows nothing of commands or rooms."""
