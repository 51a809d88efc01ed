"""What a campaign keeps between fights: sheets, creatures, maps and house rules."""
