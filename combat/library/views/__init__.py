"""The library's pages, all of them the GM's."""
