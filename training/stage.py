"""One residual stage, with its gradient written out: autograd's copies cost as much as its sums."""

from typing import Any

import torch
from torch import Tensor

SHARED = 48  # the part of a state that other frames see


def overlap(tap: int) -> tuple[slice, slice]:
    """The frames that have another at that distance, and those others."""
    return (slice(-tap, None), slice(None, tap)) if tap < 0 else (slice(None, -tap),
                                                                  slice(tap, None))


def neighbours(state: Tensor, taps: tuple[int, ...], ahead: Tensor | None) -> Tensor:
    """Each state beside its taps' shared parts, which are zero past the ends or further `ahead`."""
    inputs = state.new_empty(*state.shape[:2], state.shape[2] + len(taps) * SHARED)
    inputs[..., :state.shape[2]] = state
    for tap, piece in zip(taps, inputs[..., state.shape[2]:].split(SHARED, 2)):
        own, other = overlap(tap)
        piece[:, own] = state[:, other, :SHARED]
        piece[:, slice(None, -tap) if tap < 0 else slice(-tap, None)] = 0
        if ahead is not None and tap > 0:
            piece *= ahead >= tap
    return inputs


class Stage(torch.autograd.Function):
    """state + reduce(relu(expand(inputs) + biases)), and the hidden layer.

    The inputs are the state and either `features` or its neighbours. `biases` is clips x
    summaries x hidden, and each summary serves an equal run of frames.
    """

    @staticmethod
    def forward(context: Any, state: Tensor, features: Tensor | None, expand: Tensor,
                biases: Tensor, reduce: Tensor, taps: tuple[int, ...],
                ahead: Tensor | None) -> tuple[Tensor, Tensor]:
        inputs = neighbours(state, taps, ahead) if features is None else torch.cat(
            (state, features), 2)
        hidden = inputs @ expand.T
        hidden.view(*biases.shape[:2], -1, len(expand)).add_(biases[:, :, None]).relu_()
        context.save_for_backward(inputs, hidden, expand, reduce)
        context.set_materialize_grads(False)
        context.taps, context.ahead, context.summaries = taps, ahead, biases.shape[:2]
        return torch.addmm(state.flatten(0, 1), hidden.flatten(0, 1),
                           reduce.T).view_as(state), hidden

    @staticmethod
    def backward(context: Any, *gradients: Any) -> tuple[Tensor | None, ...]:
        inputs, hidden, expand, reduce = context.saved_tensors
        of_result, of_heard = gradients
        of_hidden = of_result @ reduce
        if of_heard is not None:
            of_hidden += of_heard
        torch.ops.aten.threshold_backward.grad_input(of_hidden, hidden, 0, grad_input=of_hidden)
        of_own, of_others = (of_hidden @ expand).tensor_split([len(reduce)], 2)
        of_state = of_result + of_own
        for tap, piece in zip(context.taps, of_others.split(SHARED, 2)):
            own, other = overlap(tap)
            seen = piece if context.ahead is None or tap < 0 else piece * (context.ahead >= tap)
            of_state[:, other, :SHARED] += seen[:, own]
        return (of_state, None if context.taps else of_others,
                of_hidden.flatten(0, 1).T @ inputs.flatten(0, 1),
                of_hidden.view(*context.summaries, -1, len(expand)).sum(2),
                of_result.flatten(0, 1).T @ hidden.flatten(0, 1), None, None)
