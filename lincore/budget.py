"""How many rows' Hessian can be had for the price of some steps.

Prices are in multiplications, with exponentials, copies and calls at their rough equivalents.
"""

from lincore.data import Data

OVERHEAD = 4e6  # of a step, however few its rows
LEAST_ROWS = 60  # for each weight, or a sample's Hessian is too noisy to steer by
MOST_ROWS = 8000  # for each weight and step: more would hardly improve it


def affordable_rows(data: Data, M: int, d: int, steps: float) -> int:
    """For a Hessian of M × d weights, which must also be factorised."""
    N, D, P = data.N, data.D, M * d
    a_step = OVERHEAD + N * (10 * D + 2 * M * D + 200 * (M + 1))  # read, multiply, softmax
    a_row = P**2 + 100 * P + (2 * d + 30) * D + 400 * (M + 1)  # multiply, scale, whiten, softmax
    return int((steps * a_step - P**3) / a_row)


def sampling_stride(data: Data, M: int, d: int, steps: float) -> int:
    """One row in how many these steps have paid for; 0 if the rows would be too few."""
    rows = min(affordable_rows(data, M, d, steps), int(MOST_ROWS * M * data.D * steps))
    return max(1, data.N // rows) if rows >= min(data.N, LEAST_ROWS * M * d) else 0
