# %% [markdown]
# # Digits: too many numbers to estimate
#
# Each row of this data set is a handwritten digit, reduced to 8 × 8 pixels, each with a value from 0 to 16. That makes 64 features and ten classes. Sevens plainly vary in other ways than noughts do, so QDA, with a covariance for each class, ought to beat LDA. But a covariance of 64 features holds 2,080 different numbers, and we shall have about 120 examples of each digit. Can QDA be made to pay?
#
# We put a third of the rows aside for one test at the end.

# %%
from textwrap import fill

import matplotlib.pyplot as plt
import numpy as np

import lincore
from lincore import LDA, QDA

digits = lincore.datasets.digits()
order = np.random.default_rng(0).permutation(len(digits.y))
X, y = digits.X[order[:1200]], digits.y[order[:1200]]
X_test, y_test = digits.X[order[1200:]], digits.y[order[1200:]]

fig, axes = plt.subplots(3, 10, figsize=(5.6, 1.9))
for k in range(10):
    for ax, row in zip(axes[:, k], X[y == k]):
        ax.imshow(row.reshape(8, 8), cmap="gray_r", interpolation="nearest")
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set_visible(True)
plt.show()

# %% [markdown]
# <!--figure examples: Three coarse images of each digit from 0 to 9. They differ in slant and thickness, and the left and right edges are nearly always blank.-->
#
# !!! guess "Guess first"
#     Will LDA and QDA fit these rows at all? Look at the edges of the images.
#
# ## Sixty-four dimensions in two
#
# First, a look at the classes. [Chapter 8](../course/08-fisher.md) has two ways to choose a view. PCA keeps the directions in which the rows vary most. Fisher's discriminant keeps those in which the class means differ most, relative to the spread within a class. We fit both to the training rows, and draw 300 of them, each as its own digit.

# %%
views = {"PCA": lincore.PCA(2), "Fisher": lincore.FisherDiscriminant(2)}

fig, axes = plt.subplots(2, 1, figsize=(5.6, 7))
for ax, (name, view) in zip(axes, views.items()):
    Z = view.fit(X, y).transform(X[:300])
    for k in range(10):
        ax.plot(*Z[y[:300] == k].T, linestyle="none", marker=f"${k}$", mew=0.2)
    ax.set(title=name, xlabel="component 1", ylabel="component 2")
plt.show()

# %% [markdown]
# <!--figure views: The digits in two projections. Under PCA the classes form broad overlapping clouds. Under Fisher's they are tighter, and 0, 4, 6 and 7 stand apart, but several others still share the middle.-->
#
# Fisher's clusters are tighter, but ten classes do not fit in a plane. Ten means span up to nine directions, so how many do we need? We count the errors of LDA on the first $M$ components, by five-fold cross-validation on the training rows, as in the [penguins lab](penguins.py). The projection has seen labels, so it too must be fitted without the held-out fold.

# %%
fold = np.random.default_rng(0).permutation(len(y)) % 5


def errors(model, view=None):
    """The number of training rows that are wrong when their fold is held out."""
    count = 0
    for f in range(5):
        fit = fold != f
        Z = X if view is None else view.fit(X[fit], y[fit]).transform(X)
        count += np.sum(model.fit(Z[fit], y[fit]).predict(Z[~fit]) != y[~fit])
    return count


print(f"errors in {len(y)} rows\n M   PCA  Fisher")
for M in (2, 4, 9):
    pca, fisher = lincore.PCA(M), lincore.FisherDiscriminant(M)
    print(f"{M:2}{errors(LDA(), pca):6}{errors(LDA(), fisher):8}")
print(f"LDA on all 64 pixels: {errors(LDA())}")

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
# errors in 1200 rows
#  M   PCA  Fisher
#  2   465     421
#  4   257     142
#  9   112      59
# LDA on all 64 pixels: 59
# ```
#
# With nine components Fisher's projection makes exactly as many errors as LDA on the whole image. That is no coincidence. After whitening, the other directions are those in which the class means do not differ, so LDA never used them.
#
# ## Singular covariances
#
# LDA fitted without complaint, but QDA refuses. To see why, we draw each digit's mean image, with a cross on every pixel that never varies within that class.

# %%
print(f"LDA ignores pixels {LDA().fit(X, y).ignored_columns_}\n")
try:
    QDA().fit(X, y)
except lincore.SingularCovarianceError as error:
    print(fill(str(error), 44))

blank = np.array([np.ptp(X[y == k], axis=0) == 0 for k in range(10)])
fig, axes = plt.subplots(2, 5, figsize=(5.6, 2.8))
for k, ax in enumerate(axes.flat):
    ax.imshow(X[y == k].mean(axis=0).reshape(8, 8), cmap="gray_r")
    row, column = np.divmod(np.flatnonzero(blank[k]), 8)
    ax.plot(column, row, "x", color="C1", markersize=4)
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(True)
plt.show()

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
# LDA ignores pixels [ 0 32 39]
#
# The covariance of class 0 (117 rows) is
# singular: within the class, column 7 is
# constant or a combination of earlier
# columns. Set shrinkage (0.1, say), use LDA
# or use fewer features.
# ```
#
# <!--figure blank: The mean image of each digit, with a cross on each pixel that never varies within that class. The crosses lie mostly down the two edges, in a different pattern for each digit.-->
#
# Three pixels are blank in every training image. They say nothing about the class, and lincore ignores them. The trouble is the crosses that differ from digit to digit: each class has between 10<!--= blank.sum(axis=1).min()--> and 16<!--= blank.sum(axis=1).max()--> pixels that never vary. Every class has more rows than features, which [is necessary](../course/07-whitening.md#when-there-is-no-inverse) for an invertible covariance but is not enough.
#
# A variance of zero claims that a nought with the faintest mark in that pixel is *impossible*, on the evidence of a hundred or so noughts. LDA escapes because it pools the classes, and some digit uses each of the remaining pixels.
#
# ## Shrinkage
#
# We can lend each class a little of the pooled variance. With a shrinkage $\gamma$ between 0 and 1, each covariance becomes
#
# $$
# (1 - \gamma)\,\boldsymbol{\Sigma}_k + \gamma \operatorname{diag}(\boldsymbol{\Sigma}),
# $$
#
# where $\operatorname{diag}(\boldsymbol{\Sigma})$ is the pooled covariance with everything off its diagonal set to zero. Each remaining pixel has some pooled variance, so any $\gamma > 0$ makes that invertible. Which is best is a question for the held-out folds.

# %%
gammas = [0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1]

fig, ax = plt.subplots()
chosen = {}
for Model, style in [(QDA, "o-"), (LDA, "s--")]:
    counts = np.array([errors(Model(shrinkage=gamma)) for gamma in gammas])
    name, best = Model.__name__, gammas[counts.argmin()]
    chosen[name] = Model(shrinkage=best)
    print(f"{name}: shrinkage {best}, {counts.min()} errors in {len(y)}")
    ax.semilogx(gammas, 100 * counts / len(y), style, label=name)
ax.set(xlabel=r"shrinkage $\gamma$", ylabel="held-out error (%)", ylim=(0, 11))
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
# QDA: shrinkage 0.3, 25 errors in 1200
# LDA: shrinkage 0.001, 58 errors in 1200
# ```
#
# <!--figure shrinkage: Held-out error against shrinkage. LDA's is level and then rises. QDA's starts above LDA's, dips to less than half of it at moderate shrinkage, and rises to meet it at 1.-->
#
# A token amount makes QDA fit, but leaves it worse than LDA: its smallest variances are still far too small, and stray ink decides the class. At $\gamma = 1$ the two models are the same, with one diagonal covariance that knows nothing of how neighbouring pixels go together. At its best QDA has less than half of LDA's errors. LDA itself gains little or nothing, since its one covariance already rests on all 1,200 rows.
#
# ## The test rows, once
#
# The lowest point of a noisy curve is partly luck, so we judge the two chosen models on rows that had no part in the choice, and draw the digits that QDA gets wrong.

# %%
wrong = {}
for name, model in chosen.items():
    wrong[name] = model.fit(X, y).predict(X_test) != y_test
    rate = wrong[name].mean()
    error = np.sqrt(rate * (1 - rate) / len(y_test))
    print(f"{name}: {wrong[name].sum()} wrong, {rate:.1%} ± {error:.1%}")
print(f"only QDA wrong: {np.sum(wrong['QDA'] & ~wrong['LDA'])}")
print(f"only LDA wrong: {np.sum(wrong['LDA'] & ~wrong['QDA'])}")

fig, axes = plt.subplots(2, 5, figsize=(5.6, 3))
for ax in axes.flat:
    ax.set_axis_off()
for ax, n in zip(axes.flat, np.flatnonzero(wrong["QDA"])):
    ax.imshow(X_test[n].reshape(8, 8), cmap="gray_r")
    ax.set_title(f"{y_test[n]} read as {chosen['QDA'].predict(X_test[[n]])[0]}")
plt.show()

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
# QDA: 10 wrong, 1.7% ± 0.5%
# LDA: 25 wrong, 4.2% ± 0.8%
# only QDA wrong: 6
# only LDA wrong: 21
# ```
#
# <!--figure mistakes: The ten test images that QDA gets wrong, each titled with its true digit and the digit that QDA chose. Several are hard to read by eye.-->
#
# So QDA does pay, once it is shrunk: 1.7%<!--= wrong["QDA"].mean()--> of the test digits are wrong, against LDA's 4.2%<!--= wrong["LDA"].mean()-->. Each ± above is one standard error, and the images on which only one model fails split far more unevenly than a coin would.
#
# One caution. These digits were written by thirteen people, and our random split put the same hands on both sides. A stranger's digits would probably fare worse.
#
# ## Things to try
#
# 1. Keep only the first 200 training rows. Which $\gamma$ is best now, for each model, and is QDA still ahead?
# 2. Remove the singularity another way: `errors(QDA(), lincore.PCA(M))`. Which $M$ is best, and how does it compare with shrinkage? At which $M$ does `SingularCovarianceError` come back?
# 3. Let QDA decline the hard cases, with `lincore.decide(chosen["QDA"].predict_proba(X_test), reject_cost=0.01)`, which answers 10 where it declines. If its probabilities were honest, under one in a hundred of the rest would be wrong. How many are?
#
# ## The data

# %%
print(fill(digits.credit, 44))

# %% [markdown]
# <!--pytest-codeblocks:expected-output-->
#
# ```text title="Output"
# Alpaydin and Kaynak (1998). UCI Machine
# Learning Repository, CC BY 4.0,
# doi:10.24432/C50P49. The test part. Columns
# are renamed and the label is last.
# ```
