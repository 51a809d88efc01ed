"""Campaigns and installations as files: export, import and restore."""
