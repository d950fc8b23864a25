"""How loops are compiled.

Compiled code is cached on disk, and numba renews it only when the function's own file changes.
So a compiled function may call compiled functions of its own file only.
"""

from numba import njit

# Sums may be reordered, so that they vectorise; infinities keep their meaning. But `isfinite` of a
# sum is then always true, so compare its size with infinity.
compiled = njit(
    cache=True,
    # Otherwise a call reaches one copy of its function when freshly compiled and another, which
    # rounds differently, when loaded from the cache.
    forceinline=True,
    error_model="numpy",
    fastmath={"reassoc", "contract", "nsz", "arcp"},
)
