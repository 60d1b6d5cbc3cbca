# The 4 x 4 square: small enough to solve in seconds.
name: square4
grid: |
  ####
  ####
  ####
  ####
