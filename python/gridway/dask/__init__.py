"""Fields on rasters that are larger than one machine, and batches of routes, on Dask's workers.

>>> import dask.array as da
>>> import gridway.dask
>>> gridway.dask.field("from-start", (0, 0), cost=da.full((1, 6), 2, chunks=3)).compute().tolist()
[[0.0, 2.0, 4.0, 6.0, 8.0, 10.0]]
"""

from importlib.util import find_spec

if find_spec("dask") is None:
    raise ModuleNotFoundError('gridway.dask needs Dask; pip install "dask[array,distributed]"', name="dask")

from gridway.dask._field import field
from gridway.dask._routes import routes

__all__ = ["field", "routes"]
