"""The only writers. Each takes the campaign's lock and either does everything or nothing."""
