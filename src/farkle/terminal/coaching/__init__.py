"""How hints, odds, reviews and simulations look in a terminal."""
