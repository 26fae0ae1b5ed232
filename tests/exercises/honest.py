"""Right answers that differ from the course's own: loops, other formulas, lists and guards."""

import math
from collections import defaultdict

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

import nnlib as nn
from nnlib.lessons.l07_backpropagation.exercises import Softplus


def sigmoid(u):
    return 1 / (1 + np.exp(-u))


def one_hot(y, labels):
    return np.eye(y.shape[1])[labels]


HONEST = defaultdict(list, {
    "1.2": [
        lambda x, W, b: (W.T @ x.T).T + b,
        lambda x, W, b: np.c_[x, np.ones(len(x))] @ np.vstack([W, b]),
        lambda x, W, b: [[sum(row * W[:, j]) + b[j] for j in range(len(b))] for row in x],
        lambda x, W, b: np.matrix(x) * np.matrix(W) + b,
    ],
    "1.4": [
        lambda x1, w1, w2, b: -w1 / w2 * x1 - b / w2,
        lambda x1, w1, w2, b: (b + w1 * x1) / -w2,
    ],
    "2.2": [
        lambda u: np.logaddexp(0, u),
        lambda u: np.log1p(np.e**u),
        lambda u: np.log(1 + 2.71828**u),
        lambda u: np.maximum(u, 0) + np.log1p(np.exp(-abs(u))),
        lambda u: np.where(u > 20, u, np.log(1 + np.exp(u))),
        lambda u: -np.log(nn.logistic(-u)),
        np.vectorize(lambda u: math.log(1 + math.exp(u))),
    ],
    "2.3": [
        nn.tanh.derivative,
        lambda u: 1 / np.cosh(u) ** 2,
        lambda u: 4 / (np.exp(u) + np.exp(-u)) ** 2,
        lambda u: 1 - (2 * sigmoid(2 * u) - 1) ** 2,
        lambda u: (np.tanh(u + 1e-4) - np.tanh(u - 1e-4)) / 2e-4,
    ],
    "2.5": [
        nn.softmax,
        lambda u: np.exp(u - u.max()) / np.exp(u - u.max()).sum(axis=1, keepdims=True),
        lambda u: (np.exp(u).T / np.exp(u).sum(axis=1)).T,
        lambda u: [[math.exp(v) / sum(map(math.exp, row)) for v in row] for row in u],
        lambda u: np.exp(u - np.log(np.exp(u).sum(axis=1))[:, None]),
    ],
    "4.3": [
        nn.binary_cross_entropy,
        lambda y, d: -np.sum(d * np.log(y) + (1 - d) * np.log(1 - y)),
        lambda y, d: -np.log(np.prod(y**d * (1 - y) ** (1 - d))),
        lambda y, d: -sum(math.log(p if yes else 1 - p) for p, yes in zip(y, d, strict=True)),
        *(lambda y, d, e=e: -d @ np.log(y + e) - (1 - d) @ np.log(1 - y + e)
          for e in (1e-6, 1e-7, 1e-8, 1e-9, 1e-12)),
        lambda y, d: nn.binary_cross_entropy(y.clip(1e-7, 1 - 1e-7), d),
    ],
    "4.4": [
        lambda y, labels: nn.cross_entropy(y, one_hot(y, labels)),
        lambda y, labels: -np.log(np.prod([y[n, k] for n, k in enumerate(labels)])),
        lambda y, labels: -np.nansum(one_hot(y, labels) * np.log(y)),
        *(lambda y, labels, e=e: -np.sum(one_hot(y, labels) * np.log(y + e))
          for e in (1e-6, 1e-7, np.finfo(np.float32).eps, 1e-8, 1e-9, 1e-10, 1e-15)),
        *(lambda y, labels, e=e: -np.sum(one_hot(y, labels) * np.log(y.clip(e, 1 - e)))
          for e in (1e-7, 1e-12)),
    ],
    "4.5": [
        nn.softmax,
        lambda u: [np.exp(row - max(row)) / sum(np.exp(row - max(row))) for row in u],
        lambda u: np.exp(u - np.logaddexp.reduce(u, axis=1, keepdims=True)),
        lambda u: 1 / np.exp(u[:, None, :] - u[:, :, None]).sum(axis=2),
        lambda u: nn.softmax((u - u.max(axis=1)[:, None]).clip(-500, 500)),
    ],
    "5.2": [
        lambda values, levels: [[v == level for level in levels[1:]] for v in values],
        lambda values, levels: np.eye(len(levels))[[levels.index(v) for v in values], 1:],
        lambda values, levels: values[:, None] == np.array(levels[1:]),
        lambda values, levels: pd.get_dummies(pd.Categorical(values, levels), drop_first=True),
    ],
    "5.3": [
        lambda old, new: (new - old.mean(axis=0)) / old.std(axis=0, ddof=1),
        lambda old, new: (pd.DataFrame(new) - pd.DataFrame(old).mean()) / pd.DataFrame(old).std(),
        lambda old, new: (new - old.mean(0)) / np.sqrt((old**2).mean(0) - old.mean(0) ** 2),
        *(lambda old, new, e=e: (new - old.mean(0)) / (old.std(0) + e) for e in (1e-6, 1e-8)),
    ],
    "5.4": [
        lambda y, mean, spread: math.exp(mean) * np.exp(y) ** spread,
        lambda y, mean, spread: np.e ** (mean + spread * y),
    ],
    "6.1": [lambda w, slope, eta: np.subtract(w, np.multiply(slope, eta))],
    "6.4": [
        lambda w, b, x, d, eta: (
            np.array([w, b]) - eta * np.array([x, x**0]) @ (w * x + b - d) / len(x)
        ),
        lambda w, b, x, d, eta: [
            w + eta * sum((d - w * x - b) * x) / len(x), b + eta * sum(d - w * x - b) / len(x)
        ],
    ],
    "6.5": [lambda w, x, d: sum((np.tanh(w * x) - d) * x / np.cosh(w * x) ** 2) / len(x)],
    "7.2": [
        lambda z, delta: (
            np.mean([np.outer(*pair) for pair in zip(z, delta, strict=True)], axis=0),
            delta.sum(axis=0, keepdims=True) / len(z),
        ),
        lambda z, delta: [np.einsum("ni,nj->ij", z, delta / len(z)), sum(delta) / len(z)],
    ],
    "7.3": [
        lambda delta, W, u: (W @ delta.T).T / (1 + np.exp(-u)),
        lambda delta, W, u: delta @ W.T * np.exp(u) / (1 + np.exp(u)),
        lambda delta, W, u: delta @ W.T * sigmoid(u.clip(-500, 500)),
        lambda delta, W, u: delta @ W.T * (1 + np.tanh(u / 2)) / 2,
    ],
    "9.2": [lambda W, b, dW, db, eta, lam: ((1 - eta * lam) * W - eta * dW, b - eta * db)],
    "9.3": [
        lambda validation, test: min(zip(validation, test, strict=True))[1],
        lambda validation, test: test[validation == validation.min()],
        lambda validation, test: test[np.argsort(validation)[0]],
    ],
    "10.2": [lambda eta, mu, new_mu: eta * (1 - new_mu) / (1 - mu)],
    "10.3": [
        lambda w, gradients, eta, mu: w - eta * sum(
            g * (1 - mu ** (len(gradients) - t)) / (1 - mu) for t, g in enumerate(gradients)
        ),
    ],
    "11.2": [
        lambda y, d, cutoff, price: np.where(y > cutoff, 1 - d, price * d).sum(),
        lambda y, d, cutoff, price: d[y <= cutoff].sum() * price + list(d[y > cutoff]).count(0),
    ],
    "12.3": [
        lambda z, chance, p: np.where(chance < p, 0, z / (1 - p)),
        lambda z, chance, p: z * ((chance >= p) / (1 - p)),
    ],
    "12.4": [
        lambda u, gamma, beta: (
            gamma * nn.BatchNorm(len(beta)).forward_training(u, np.random.default_rng(0)) + beta
        ),
        lambda u, gamma, beta: beta + gamma * (u - u.mean(0)) * (u.std(0) ** 2 + 1e-5) ** -0.5,
    ],
    "13.3": [
        lambda z: nn.MaxPool(2)(z[None])[0, :, :, 0],
        lambda z: np.max([z[::2, ::2], z[1::2, ::2], z[::2, 1::2], z[1::2, 1::2]], axis=0),
        lambda z: [
            [z[r : r + 2, c : c + 2].max() for c in range(0, z.shape[1], 2)]
            for r in range(0, len(z), 2)
        ],
    ],
    "13.4": [
        lambda image, w, S, P: np.tensordot(
            sliding_window_view(np.pad(image, P), w.shape)[::S, ::S], w
        ),
    ],
})  # fmt: skip


def answers(number):
    return lambda function: HONEST[number].append(function)


@answers("3.3")
def last_layer_apart(x, layers):
    *hidden, (W_out, b_out) = layers
    for W, b in hidden:
        x = np.tanh(x @ W + b)
    return x @ W_out + b_out


@answers("3.3")
def last_layer_popped(x, layers):
    W_out, b_out = layers.pop()
    for W, b in layers:
        x = 2 * sigmoid(2 * (x @ W + b)) - 1
    return x @ W_out + b_out


@answers("6.5")
def nudged(w, x, d):
    above, below = (nn.squared_error(np.tanh((w + h) * x), d) for h in (1e-5, -1e-5))
    return (above - below) / 2e-5 / len(x)


@answers("7.4")
def record_by_record(x, d, W2, b2, W3, b3, eta):
    new2, new3 = W2.copy(), W3.copy()
    for row, target in zip(x, d, strict=True):
        z = sigmoid(row @ W2 + b2)
        y = sigmoid(z @ W3 + b3)
        delta = (y - target) * (y - y**2)
        new3 -= eta * np.outer(z, delta)
        new2 -= eta * np.outer(row, W3 @ delta * (z - z**2))
    return new2, new3


@answers("7.5")
def trained(x, d, W2, b2, W3, b3, eta):
    net = nn.mlp([*W2.shape, len(b3)], hidden=Softplus(), output="softmax")
    hidden, output = net.layers[::2]
    hidden.w, hidden.b, output.w, output.b = W2, b2, W3, b3
    nn.train(net, x, d, learning_rate=eta, batch_size=None, epochs=1)
    return hidden.w, hidden.b, output.w, output.b


@answers("7.5")
def in_place(x, d, W2, b2, W3, b3, eta):
    z = np.logaddexp(0, x @ W2 + b2)
    delta3 = (nn.softmax(z @ W3 + b3) - d) / len(x)
    delta2 = delta3 @ W3.T * (1 - np.exp(-z))
    W2 -= eta * x.T @ delta2
    W3 -= eta * z.T @ delta3
    return W2, b2 - eta * delta2.sum(0), W3, b3 - eta * delta3.sum(0)


@answers("8.2")
def rounded_up(w, x, d, size, eta):
    for batch in range(math.ceil(len(x) / size)):
        rows = slice(batch * size, (batch + 1) * size)
        w -= eta * (w * x[rows] - d[rows]) @ x[rows] / len(x[rows])
    return w


@answers("8.2")
def until_none_are_left(w, x, d, size, eta):
    while len(x):
        w = w - eta * (w * np.mean(x[:size] ** 2) - np.mean(d[:size] * x[:size]))
        x, d = x[size:], d[size:]
    return w


@answers("8.4")
def first_to_fire(changes, wrong, min_change, target):
    fires = (changes < min_change) | (wrong <= target)
    fires[-1] = True
    return fires.argmax() + 1


@answers("10.3")
def velocity_of_gradients(w, gradients, eta, mu):
    v = 0
    for g in gradients:
        v = mu * v + g
        w -= eta * v
    return w


@answers("11.4")
def put_back(x, d, w, order):
    before, rises = np.sqrt(np.mean((x @ w - d) ** 2)), np.zeros(len(w))
    for column in range(len(w)):
        kept = x[:, column].copy()
        x[:, column] = kept[order]
        rises[column] = np.sqrt(np.mean((x @ w - d) ** 2)) - before
        x[:, column] = kept
    return rises


@answers("13.4")
def with_the_layer(image, w, S, P):
    layer = nn.Conv2D(1, 1, len(w), S, P)
    layer.w = w[:, :, None, None]
    return layer(image[None])[0, :, :, 0]


@answers("13.4")
def pixel_by_pixel(image, w, S, P):
    (height, width), K = image.shape, len(w)
    u = np.zeros(((height + 2 * P - K) // S + 1, (width + 2 * P - K) // S + 1))
    for r, c, i, j in np.ndindex(*u.shape, K, K):
        if 0 <= S * r + i - P < height and 0 <= S * c + j - P < width:
            u[r, c] += w[i, j] * image[S * r + i - P, S * c + j - P]
    return u
