"""Link prediction: which links of a network are missing, and how good is a method at finding them?

>>> import kith
>>> kith.predict([("Ann", "Bob"), ("Bob", "Cy")], index="cn")
  source target  score
0    Ann     Cy    1.0
"""

from ._call import KithWarning
from ._experiment import Run, Split, evaluate, run, split
from ._index import Index, Vectors, index
from ._kith import version as __version__
from ._network import Network
from ._predict import Predictor, predict

__all__ = [
    "Index",
    "KithWarning",
    "Network",
    "Predictor",
    "Run",
    "Split",
    "Vectors",
    "__version__",
    "evaluate",
    "index",
    "predict",
    "run",
    "split",
]
