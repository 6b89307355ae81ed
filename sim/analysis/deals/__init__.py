"""How much the deal of the tiles matters."""
