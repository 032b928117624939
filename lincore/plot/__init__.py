"""Figures of data and fitted models, in matplotlib.

The helpers draw in whatever style is current. The course's own is
`plt.style.use("lincore.plot.course")`.
"""

from lincore.plot.curves import posterior, scores
from lincore.plot.interactive import explore
from lincore.plot.plane import ellipses, regions
from lincore.plot.scatter import points, projection
from lincore.plot.slider import Slider

__all__ = [
    "Slider",
    "ellipses",
    "explore",
    "points",
    "posterior",
    "projection",
    "regions",
    "scores",
]
