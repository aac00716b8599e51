"""The little that the RACK-O fits need of machine learning: two layers, and Adam."""

import numpy as np


def random_layer(rng, inputs: int, outputs: int, scale: float = 1.0):
    """Its last row is the bias."""
    layer = rng.normal(size=(inputs + 1, outputs)) * scale / np.sqrt(inputs)
    layer[-1] = 0.1 * scale
    return layer.astype(np.float32)


def forward(first, second, inputs):
    hidden = np.maximum(inputs @ first[:-1] + first[-1], 0)
    return hidden, hidden @ second[:-1] + second[-1]


def backward(first, second, inputs, hidden, errors):
    """The gradients of both layers and of the inputs, from that of the outputs."""
    inner = (errors @ second[:-1].T) * (hidden > 0)
    return (
        np.vstack([inputs.T @ inner, inner.sum(0)]),
        np.vstack([hidden.T @ errors, errors.sum(0)]),
        inner @ first[:-1].T,
    )


class Adam:
    """Changes its arrays in place."""

    def __init__(self, arrays) -> None:
        self.arrays, self.steps = arrays, 0
        self.means = [np.zeros_like(array) for array in arrays]
        self.squares = [np.zeros_like(array) for array in arrays]

    def step(self, gradients, rates) -> None:
        self.steps += 1
        unbiased = (1 - 0.995**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for array, mean, square, gradient, rate in zip(
            self.arrays, self.means, self.squares, gradients, rates, strict=True
        ):
            gradient = gradient + 1e-12  # keeps idle averages from turning subnormal and slow
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient * gradient - square)
            array -= rate * unbiased * mean / (np.sqrt(square) + 1e-4)
