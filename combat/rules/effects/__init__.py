"""What effects do to the table. One function lowers HP, and one brings a body onto a cell."""
