"""Tables: their seats, their games and who may do what at them."""
