# One file can hold many layouts. The last is the first, turned.
name: two bars
grid: "####/..../####/####"
---
name: steps
grid: "####../.####./..####/.####."
---
name: two bars, upright
grid: "#.##/#.##/#.##/#.##"
