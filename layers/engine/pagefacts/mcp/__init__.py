"""The routes as tools for an agent. Only `server` needs the extra `mcp`."""
