"""What stands between the network and the games: proxies, limits, compression, logs and error pages."""
