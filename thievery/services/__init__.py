"""The theft's own writers. Every move goes through `rpg.services.scenes`."""
