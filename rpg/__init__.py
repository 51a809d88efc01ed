"""What both games share: campaigns, characters, goods, the record and the forum post."""
