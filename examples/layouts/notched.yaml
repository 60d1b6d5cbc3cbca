# The 4 x 4 square without a corner.
name: notched square
grid: |
  ####
  ####
  ####
  ###.
