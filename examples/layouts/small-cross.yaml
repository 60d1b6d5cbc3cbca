# The standard start for lines of four.
name: small cross
variant: 4T
grid: |
  ..###..
  ..#.#..
  ###.###
  #.....#
  ###.###
  ..#.#..
  ..###..
