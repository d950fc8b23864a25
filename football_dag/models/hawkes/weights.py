"""The concave problem at a fixed decay, by Newton's method under bounds.

    maximise  sum(log(weights @ features)) - weights @ exposures,  with weights >= 0

Loops are written out: at this size they beat calls to BLAS, and they compile much sooner.
"""

import math

import numpy as np

from football_dag.models.compiled import compiled

MAX_STEPS = 100
MAX_FALL = 0.65
"""A Newton step that lowers no intensity by more than this share is sure to raise the likelihood,
as log(1 + r) >= r - r^2 there. So no line search is needed."""
CHUNK, LANES = 256, 32
"""Events that fit the processor's first cache, and those that one turn of a vector loop takes."""


@compiled
def maximise_weights(
    features: np.ndarray,
    exposures: np.ndarray,
    weights: np.ndarray,
    tolerance: float,
    information: np.ndarray,
    weights_slope: np.ndarray,
) -> tuple[float, float, float]:
    """Improve `weights` in place; return the maximum, and its slope and curvature in log decay.

    Also fills `information` (on the weights, then the log decay) and `weights_slope`, the way the
    best weights move with the log decay.
    """
    size, events = features.shape[1:]
    value, inverse, gradient = _maximise(features[0], exposures[0], weights, tolerance, information)
    change, mixed, is_free = np.empty(events), np.empty(size), np.empty(size)
    _combine(weights, features[1], change)
    for event in range(events):
        change[event] *= inverse[event]
    slope, curvature = 0.0, -_dot(change, change)
    for event in range(events):
        change[event] *= inverse[event]
    information[size, size] = -curvature

    for row in range(size):
        information[row, size] = information[size, row] = _dot(features[0, row], change)
        own_slope = _dot(features[1, row], inverse) - exposures[1, row]
        mixed[row], is_free[row] = own_slope - information[row, size], weights[row] > 0
        slope += weights[row] * own_slope
        curvature += weights[row] * (_dot(features[2, row], inverse) - exposures[2, row])
    _solve_free(information, mixed, is_free, weights_slope)
    return value, slope + _dot(gradient, weights_slope), curvature + _dot(mixed, weights_slope)


@compiled
def maximise_parts(
    features: np.ndarray,
    counts: np.ndarray,
    is_in_part: np.ndarray,
    exposures: np.ndarray,
    weights: np.ndarray,
    tolerance: float,
    information: np.ndarray,
) -> np.ndarray:
    """The maxima on several choices of stretches, each of which has `counts` of the events.

    `is_in_part` is [part, stretch]. It and all that follow have a row for each part.
    """
    values = np.zeros(len(is_in_part))
    for part, is_chosen in enumerate(is_in_part):
        own = np.empty((len(features), (counts * is_chosen).sum()))
        for row in range(len(features)):
            read = written = np.uint64(0)
            for stretch in range(len(counts)):
                count = np.uint64(counts[stretch])
                if is_chosen[stretch]:
                    for event in range(count):
                        own[row, written + event] = features[row, read + event]
                    written += count
                read += count
        if own.size:
            values[part] = _maximise(
                own, exposures[part], weights[part], tolerance, information[part]
            )[0]
    return values


@compiled
def _maximise(
    features: np.ndarray,
    exposures: np.ndarray,
    weights: np.ndarray,
    tolerance: float,
    information: np.ndarray,
) -> tuple[float, np.ndarray, np.ndarray]:
    """The maximum, and there one over each intensity and the gradient."""
    size, events = features.shape
    intensities, change = np.empty(events), np.empty(events)
    gradient, step = np.empty(size), np.empty(size)
    for row in range(size):
        if weights[row] < 0 or exposures[row] <= 0:
            weights[row] = 0.0
    _combine(weights, features, intensities)
    # At the optimum no intensity is below 1 / duration, and Newton is slow to climb from there.
    too_low = 0
    for event in range(events):
        too_low += intensities[event] * exposures[0] < 0.5
    if too_low:
        weights[0] += 0.1 * events / exposures[0]
        _combine(weights, features, intensities)

    for _ in range(MAX_STEPS):
        _score(features, exposures, intensities, gradient, information)
        _bounded_newton_step(information, gradient, weights, step)
        _combine(step, features, change)
        length = _safe_length(intensities, change)
        for row in range(size):
            weights[row] = max(weights[row] + length * step[row], 0.0)
        for event in range(events):
            intensities[event] += length * change[event]
        if length == 1 and _dot(gradient, step) < tolerance:
            break

    # The best scale is known exactly: as many events expected as observed.
    scale, inverse = events / _dot(weights, exposures), change
    for event in range(events):
        inverse[event] = 1 / (scale * intensities[event])
    for row in range(size):
        weights[row] *= scale
        gradient[row] = _dot(features[row], inverse) - exposures[row]
        # A weight held at zero is bounded by its slope as well as by its curvature.
        information[row, row] += (weights[row] == 0) * gradient[row] * gradient[row]
    value = _sum_of_logs(intensities, exposures[0]) + events * (math.log(scale) - 1)
    return value, inverse, gradient


@compiled
def _score(
    features: np.ndarray,
    exposures: np.ndarray,
    intensities: np.ndarray,
    gradient: np.ndarray,
    information: np.ndarray,
) -> None:
    """Fill the gradient, and the Hessian with its sign turned."""
    size, events = features.shape
    inverse, scaled = np.empty(CHUNK), np.empty((size + 1, CHUNK))
    products = np.zeros((size + 1, size + 1))
    scaled[size] = 1.0  # Pairs off an odd row; its products are not used.
    for row in range(size):
        gradient[row] = -exposures[row]
    for start in range(0, events, CHUNK):
        first, count = np.uint64(start), np.uint64(min(CHUNK, events - start))
        padded = np.uint64(-(-min(CHUNK, events - start) // LANES) * LANES)
        for event in range(count):
            inverse[event] = 1 / intensities[first + event]
        for row in range(size):
            total = 0.0
            for event in range(count):
                share = features[row, first + event] * inverse[event]
                scaled[row, event] = share
                total += share
            for event in range(count, padded):
                scaled[row, event] = 0.0
            gradient[row] += total
        _add_products(scaled, padded, products)
    for row in range(size):
        for column in range(row + 1):
            information[row, column] = information[column, row] = products[row, column]
        # A trace of damping keeps the matrix invertible when sources are silent or identical.
        damping = information[row, row] + exposures[row] * exposures[row] / events
        information[row, row] += 1e-10 * damping + 1e-100


@compiled
def _add_products(rows: np.ndarray, count: np.uint64, products: np.ndarray) -> None:
    """Add the lower triangle of rows @ rows.T, two by two, which halves the reading."""
    for top in range(0, len(rows) - 1, 2):
        for left in range(0, top + 1, 2):
            top_left = top_right = bottom_left = bottom_right = 0.0
            for event in range(count):
                top_left += rows[top, event] * rows[left, event]
                top_right += rows[top, event] * rows[left + 1, event]
                bottom_left += rows[top + 1, event] * rows[left, event]
                bottom_right += rows[top + 1, event] * rows[left + 1, event]
            products[top, left] += top_left
            products[top, left + 1] += top_right
            products[top + 1, left] += bottom_left
            products[top + 1, left + 1] += bottom_right


@compiled
def _safe_length(intensities: np.ndarray, change: np.ndarray) -> float:
    """How much of a change lowers no intensity by more than `MAX_FALL`."""
    too_far, length = 0, 1.0
    for event in range(len(change)):  # This loop vectorises, and mostly spares the next.
        too_far += change[event] < -MAX_FALL * intensities[event]
    for event in range(len(change) if too_far else 0):
        if length * change[event] < -MAX_FALL * intensities[event]:
            length = -MAX_FALL * intensities[event] / change[event]
    return length


@compiled
def _sum_of_logs(intensities: np.ndarray, duration: float) -> float:
    """A logarithm per eight events. Times the duration, intensities are too tame to overflow."""
    scaled, eighth = intensities * duration, len(intensities) // 8
    total = -len(scaled) * math.log(duration)
    for event in range(eighth):
        product = 1.0
        for part in range(8):
            product *= scaled[np.uint64(8 * event + part)]
        total += math.log(product)
    for event in range(8 * eighth, len(intensities)):
        total += math.log(scaled[event])
    return total


@compiled
def _bounded_newton_step(
    information: np.ndarray, gradient: np.ndarray, weights: np.ndarray, step: np.ndarray
) -> None:
    """The best step of the quadratic model that keeps the weights non-negative (active set)."""
    size = len(weights)
    slope, move, is_free = np.empty(size), np.empty(size), np.empty(size)
    for row in range(size):
        step[row], slope[row] = 0.0, gradient[row]
        is_free[row] = weights[row] > 0 or gradient[row] > 0
    for _ in range(10 * size):
        _solve_free(information, slope, is_free, move)
        length, blocked = 1.0, -1
        for row in range(size):
            room = max(weights[row] + step[row], 0.0)
            if length * move[row] < -room:
                length, blocked = -room / move[row], row
        steepest, released = 1e-12, -1
        for row in range(size):
            step[row] += length * move[row]
            for column in range(size):
                slope[row] -= length * information[row, column] * move[column]
            gain = slope[row] * abs(slope[row]) / information[row, row]
            if not is_free[row] and gain > steepest:
                steepest, released = gain, row
        if blocked >= 0:
            is_free[blocked], step[blocked] = False, -weights[blocked]
        elif released >= 0:
            is_free[released] = True
        else:
            break


@compiled
def _solve_free(
    matrix: np.ndarray, target: np.ndarray, is_free: np.ndarray, solution: np.ndarray
) -> None:
    """Solve a positive definite system in the free unknowns, with the others at zero."""
    free, size = np.empty(len(target), np.uint64), 0
    for row in range(len(target)):
        free[size], solution[row] = row, 0.0
        size += is_free[row] != 0
    # L D L^T, with the target as a last row. `lower` is L D below the diagonal, and 1 / D on it.
    lower = np.empty((size + 1, size + 1))
    for row in range(size):
        for column in range(row + 1):
            lower[row, column] = matrix[free[row], free[column]]
        lower[size, row] = target[free[row]]
    for pivot in range(size):
        inverse = lower[pivot, pivot] = 1 / lower[pivot, pivot]
        for column in range(np.uint64(pivot + 1), np.uint64(size)):
            factor = lower[column, pivot] * inverse
            for row in range(column, np.uint64(size + 1)):
                lower[row, column] -= factor * lower[row, pivot]
    for row in range(size - 1, -1, -1):
        solution[free[row]] = value = lower[size, row] * lower[row, row]
        for column in range(row):
            lower[size, column] -= value * lower[row, column]


@compiled
def _combine(weights: np.ndarray, features: np.ndarray, total: np.ndarray) -> None:
    """total = weights @ features, skipping the many weights that are zero."""
    for event in range(len(total)):
        total[event] = 0.0
    for row in range(len(weights)):
        weight = weights[row]
        if weight != 0:
            for event in range(len(total)):
                total[event] += weight * features[row, event]


@compiled
def _dot(left: np.ndarray, right: np.ndarray) -> float:
    total = 0.0
    for index in range(len(left)):
        total += left[index] * right[index]
    return total
