# %% [markdown]
# # Data larger than memory
#
# What if the rows will not fit in memory? [Chapter 11](../course/11-cost.md) showed that a Gaussian classifier needs only each class's count, mean and scatter, and that those of two chunks can be merged. So it should never need more than a chunk at a time. We test that here, by giving the same `fit` a file in three ways. Do the answers agree, does memory stay flat, and were all those rows worth reading?
#
# Our file is a small stand-in for a large one, so that the page is quick to run; the last section says how to scale it up. Besides lincore you need `pip install tqdm "dask[array]"`.
#
# ## A file of a million rows
#
# We make the data ourselves, so that we know the right answer. There are two equally common Gaussian classes in 20 dimensions, with one covariance, which is just what LDA assumes. Even the writing goes a chunk at a time, into a temporary folder.

# %%
import tempfile
import tracemalloc
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from tqdm import tqdm

from lincore import LDA

CHUNKS, ROWS, D = 20, 50_000, 20
folder = tempfile.TemporaryDirectory()
X_path, y_path = Path(folder.name, "X.bin"), Path(folder.name, "y.bin")

mixing = np.eye(D) + 0.5 * np.eye(D, k=1)  # correlates neighbouring features
shift = np.full(D, 2 / np.sqrt(D))  # two standard deviations in all


def simulate(rows, seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(2, size=rows, dtype=np.uint8)
    return (rng.normal(size=(rows, D)) + y[:, None] * shift) @ mixing, y


with X_path.open("wb") as X_file, y_path.open("wb") as y_file:
    for i in tqdm(range(CHUNKS), desc="writing"):
        X_chunk, y_chunk = simulate(ROWS, seed=i)
        X_chunk.tofile(X_file)
        y_chunk.tofile(y_file)
print(f"{CHUNKS * ROWS:,} rows, {X_path.stat().st_size / 1e6:.0f} MB")

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
# writing: 100%|██████████| 20/20
# 1,000,000 rows, 160 MB
# ```
#
# This page shows each progress bar as it ended, without its times. When you run the cells, the bars move.
#
# !!! guess "Guess first"
#     How much memory will a fit to this file need? And how many of its rows does LDA need, to come within one percentage point of the best possible error?
#
# ## A memory map
#
# A `np.memmap` looks like an array, but its values stay in the file, and the operating system fetches those that are touched. lincore works through every array in blocks of a few megabytes, so it needs no telling that this one is special. We compare the fitted weights with the true ones, $\boldsymbol{\Sigma}^{-1}(\boldsymbol{\mu}_1 - \boldsymbol{\mu}_0)$, where our recipe makes the covariance `mixing.T @ mixing` and the gap between the means `shift @ mixing`.

# %%
X = np.memmap(X_path, np.float64, "r", shape=(CHUNKS * ROWS, D))
y = np.memmap(y_path, np.uint8, "r")
mapped = LDA().fit(X, y)

true_w = np.linalg.solve(mixing.T @ mixing, shift @ mixing)
print("fitted w", *(f"{w:.3f}" for w in mapped.coef_[0, :4]), "...")
print("true w  ", *(f"{w:.3f}" for w in true_w[:4]), "...")

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
# fitted w 0.298 0.300 0.298 0.297 ...
# true w   0.298 0.298 0.298 0.298 ...
# ```
#
# ## A function of chunks
#
# Rows may come from many files, or from a database. Then give `fit` a function that yields `(X, y)` a chunk at a time. It must be a function, and start afresh at each call, because `fit` goes through the rows more than once, and a generator would be empty the second time. For a progress bar, wrap your own loop in tqdm.

# %%
def read(i):
    X = np.fromfile(X_path, np.float64, ROWS * D, offset=8 * i * ROWS * D)
    y = np.fromfile(y_path, np.uint8, ROWS, offset=i * ROWS)
    return X.reshape(ROWS, D), y


def chunks():
    for i in tqdm(range(CHUNKS), desc="reading"):
        yield read(i)


def same(a, b):
    gaps = np.append(a.coef_ - b.coef_, a.intercept_ - b.intercept_)
    return np.abs(gaps).max() < 1e-10


streamed = LDA().fit(chunks)
print(f"same as the memory map: {same(streamed, mapped)}")

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
# reading:   0%|          | 0/20
# reading: 100%|██████████| 20/20
# reading: 100%|██████████| 20/20
# same as the memory map: True
# ```
#
# There is a bar for each call. `fit` glances at the first chunk to learn the columns, makes one pass to count the rows and find the classes, and makes one more for the moments.
#
# ## Dask arrays
#
# A Dask array is a recipe for chunks, which Dask can follow on several cores or several machines. We build one from the same `read`. The progress bars are Dask's own, one for each pass.

# %%
import dask
import dask.array as da
from dask.diagnostics import ProgressBar

pieces = [dask.delayed(read)(i) for i in range(CHUNKS)]
X_lazy = da.concatenate([da.from_delayed(p[0], (ROWS, D), float) for p in pieces])
y_lazy = da.concatenate([da.from_delayed(p[1], (ROWS,), np.uint8) for p in pieces])

with ProgressBar(width=20):
    parallel = LDA().fit(X_lazy, y_lazy)
print(f"same as the memory map: {same(parallel, mapped)}")

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
# [####################] | 100% Completed
# [####################] | 100% Completed
# same as the memory map: True
# ```
#
# Prediction on a Dask array is lazy too. It returns another recipe, so a million predictions need never be in memory together.

# %%
mistakes = parallel.predict(X_lazy) != y_lazy  # nothing is read yet
with ProgressBar(width=20):
    print(f"training error {mistakes.mean().compute():.3f}")

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
# [####################] | 100% Completed
# training error 0.158
# ```
#
# ## Does memory stay flat?
#
# Python's `tracemalloc` records the most memory that numpy's arrays held at any one time. The exact figure depends on your number of cores, since each works on its own block, so we compare it with a fixed allowance of five chunks. Print `peak` to see yours.

# %%
allowance = 5 * ROWS * D * 8
for count in (CHUNKS // 10, CHUNKS):
    tracemalloc.start()
    LDA().fit(lambda: map(read, range(count)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{count * ROWS * D * 8 / 1e6:3.0f} MB of rows,", end=" ")
    print(f"peak under {allowance / 1e6:.0f} MB: {peak < allowance}")

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
#  16 MB of rows, peak under 40 MB: True
# 160 MB of rows, peak under 40 MB: True
# ```
#
# Ten times the rows stay within the same allowance. (With a memory map, your system's monitor may show the whole file as in use. Those pages are only a cache, and are given back when anything else needs them.)
#
# ## Were the rows worth reading?
#
# The means are two standard deviations apart, in [Mahalanobis distance](../course/07-whitening.md#distance-in-standard-deviations), so the best possible boundary is one standard deviation from each, and errs as often as a Gaussian exceeds that. We fit LDA to the first $N$ rows of the file, and test it on fresh ones.

# %%
from math import erfc

floor = erfc(1 / np.sqrt(2)) / 2
X_test, y_test = simulate(200_000, seed=CHUNKS)
sizes = [50, 100, 300, 1_000, 3_000, 10_000, 100_000, len(y)]
error = {N: 1 - LDA().fit(X[:N], y[:N]).score(X_test, y_test) for N in sizes}

fig, ax = plt.subplots()
ax.semilogx(sizes, [100 * error[N] for N in sizes], "o-", label="LDA on fresh rows")
ax.axhline(100 * floor, color="k", linestyle=":", label="best possible")
ax.set(xlabel="rows fitted", ylabel="error (%)")
ax.legend()
plt.show()

# %% [markdown]
# <!--figure rows: Test error against the number of rows fitted, on a log scale. It falls steeply at first, is close to the best possible by a thousand rows, and is level from there to a million.-->
#
# The best possible error is 15.9%<!--= floor-->. A thousand rows reach 16.1%<!--= error[1000]-->, and all the million reach 15.8%<!--= error[len(y)]-->, which is below the floor only by the luck of the test rows. A model with 20 weights and an intercept has soon learnt all that it can. So lincore can read a file of any length, but try a random sample first. The rest of the file earns its keep when a class is rare, when the features are many, or when you need the weights themselves to several digits.
#
# Last, we remove the files.

# %%
del X, y  # a file that is still mapped cannot be removed on Windows
folder.cleanup()

# %% [markdown]
# ## Things to try
#
# Run the cells again first, all but the last.
#
# 1. Scale it up. `CHUNKS = 2_000` writes 16 GB; check that you have the room, and pass `dir=` to `TemporaryDirectory` if your temporary folder is itself kept in memory. The time of a fit grows in proportion, and the `peak` should not.
# 2. Do the merging yourself: import [`ClassMoments`][lincore.ClassMoments], add up `ClassMoments.from_data(*read(i))` over the chunks with `+`, and compare the total's `means` with `mapped.means_`.
# 3. Fit `LogisticRegression()` to `chunks`, and count the bars. The moments give it only a starting point. Its loss and gradient are sums over the rows too, at the price of at least a pass for each step. Does its peak grow with the file?
# 4. Use a cluster. With `"dask[distributed]"` installed, import `Client` and `LocalCluster` from `dask.distributed`, make `Client(LocalCluster(host="127.0.0.1", protocol="tcp://", dashboard_address=None))`, and run the Dask cell again. The call to `fit` does not change. (`ProgressBar` follows only Dask's threads, so it falls silent.)
