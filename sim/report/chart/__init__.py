"""A study's one picture, as SVG: results.svg, and the chart on the page's first screen."""
