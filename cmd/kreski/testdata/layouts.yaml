name: hook
variant: 5D
rules: bonus
grid: |
  .###
  ##.#
  #...
---
name: row
dots: [[-1, 2], [0, 2], [1, 2], [2, 2]]
