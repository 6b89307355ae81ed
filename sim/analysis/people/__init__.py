"""Games that people played: few, and with cells left blank."""
