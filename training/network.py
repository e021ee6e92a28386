"""The network. lib/vtr/network runs the same layers.

Two stages listen to each frame and the two before it. What they hear is averaged over some seconds
into a summary, in which the resonances cancel and the channel stays. The summary gives an
equaliser, and biases for the later stages, which hear the equalised frame and its neighbours.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import linear, pad, relu

from features import BANDS, FEATURES
from stage import SHARED, Stage

WIDTH, HIDDEN, CHANNEL_HIDDEN = 96, 192, 240
# The two other frames that each stage sees. Stages without any hear the features.
TAPS = ((), (-1, -2), (), (-1, 1), (-2, 2), (-4, 4), (-8, 8), (-18, 16))
LISTENING = 2  # stages
CHUNK = 16  # frames between a stream's summaries
LOUD, QUIET = 0.35, -0.5  # the exponents of a frame's power that weigh it in the summary
FULL = 600  # frames' worth, past which a summary is no surer

FREQUENCY, SPREAD, BANDWIDTH, CLEARANCE = (slice(first, first + 4) for first in (0, 4, 8, 12))
SCALE, PITCH, SONORANT, OUTPUTS = range(16, 20)
# Every output is a logarithm. The head gives steps of GAIN from those of USUAL, so that training
# starts near the answer.
USUAL = torch.tensor((550, 1650, 2800, 3900, *[.1] * 4, 100, 130, 190, 260, *[60] * 4, 1.2, 190, 1))
GAIN = torch.tensor((.3, .3, .15, .15, *[1] * 4, *[.5] * 4, *[3] * 4, .1, .4, 2))


@dataclass
class Hearing:
    """How much of each clip the network may use for a frame."""

    summarised: Tensor  # clips x summaries x frames: 1 where the summary includes the frame
    ahead: Tensor | None = None  # clips x 1 x 1: the furthest frame ahead that a stage may see
    told_scale: Tensor | None = None  # clips x frames: its logarithm, or NaN

    @staticmethod
    def whole(clips: int, frames: int) -> "Hearing":
        return Hearing(torch.ones(clips, 1, frames))

    @staticmethod
    def streams(ahead: Tensor, frames: int) -> "Hearing":
        """A causal stream's summary ends before the frame's chunk, and a live one's after it."""
        ends = CHUNK * (torch.arange(frames // CHUNK)[:, None] + (ahead > 0))
        return Hearing((torch.arange(frames) < ends).float(), ahead)


def dense(layer: nn.Module, inputs: Tensor) -> Tensor:
    assert isinstance(layer, nn.Linear)
    return linear(inputs, layer.weight.to(inputs.dtype), layer.bias.to(inputs.dtype))


def shares(levels: Tensor, exponent: float, summarised: Tensor) -> Tensor:
    weights = (exponent * levels).exp().nan_to_num()[:, None] * summarised
    return weights / (weights.sum(2, keepdim=True) + 1e-30)


def statistics(mean: Tensor, variance: Tensor, floor: Tensor, level_range: Tensor,
               frames: Tensor) -> Tensor:
    """The loud frames' features and the quiet ones'. The last feature of a frame is spare."""
    return torch.cat((mean[..., :-1], 3 * (frames.clamp(max=FULL) / FULL).sqrt(),
                      2 * variance.clamp(min=1e-4).sqrt(),
                      floor[..., :-1], level_range.clamp(max=24) / 6), -1)


def summarise(features: Tensor, levels: Tensor, heard: Tensor,
              summarised: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The summaries' statistics, the mean of what was heard, and the level of the loud frames."""
    loud, quiet = shares(levels, LOUD, summarised), shares(levels, QUIET, summarised)
    mean = loud @ features
    loud_level, quiet_level = (w @ levels.nan_to_num()[..., None] for w in (loud, quiet))
    frames = loud.sum(2, keepdim=True) / (loud.square().sum(2, keepdim=True) + 1e-30)
    return (statistics(mean, loud @ features.square() - mean.square(), quiet @ features,
                       loud_level - quiet_level, frames),
            2 * (loud.to(heard.dtype) @ heard), loud_level)


def ponder(layers: nn.ModuleList, inputs: Tensor) -> Tensor:
    thought = relu(dense(layers[0], inputs))
    for layer in layers[1:-1]:
        thought = thought + relu(dense(layer, thought))
    return dense(layers[-1], thought)


def layers_of(*sizes: int) -> nn.ModuleList:
    return nn.ModuleList(nn.Linear(*pair) for pair in zip(sizes, sizes[1:]))


def by_summary(frames: Tensor, summaries: int) -> Tensor:
    return frames.view(len(frames), summaries, -1, frames.shape[-1])


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        sizes = [FEATURES] + [WIDTH + (2 * SHARED if taps else FEATURES) for taps in TAPS[1:]]
        self.expand = nn.ModuleList(nn.Linear(size, HIDDEN) for size in sizes)
        self.reduce = nn.ModuleList(nn.Linear(HIDDEN, WIDTH, bias=False) for _ in sizes)
        self.channel = layers_of(3 * FEATURES, *[CHANNEL_HIDDEN] * 3, 2 * FEATURES)
        self.voice = layers_of(3 * FEATURES + HIDDEN, HIDDEN, HIDDEN,
                               (len(TAPS) - LISTENING) * HIDDEN)
        self.head = nn.Linear(WIDTH, OUTPUTS)
        for layer in self.head, self.channel[-1], self.voice[-1]:
            layer.weight.data *= 0.1
            layer.bias.data *= 0
        self.channel[-1].bias.data[FEATURES:] = 0.5

    def stage(self, number: int, state: Tensor, features: Tensor | None, biases: Tensor,
              ahead: Tensor | None) -> tuple[Tensor, Tensor]:
        expand, reduce, kind = self.expand[number], self.reduce[number], state.dtype
        result: tuple[Tensor, Tensor] = Stage.apply(
            state, None if TAPS[number] else features, expand.weight.to(kind),
            (biases + expand.bias).to(kind), reduce.weight.to(kind), TAPS[number], ahead)
        return result

    def find_channel(self, summary: Tensor, precision: torch.dtype) -> tuple[Tensor, Tensor]:
        """Log power in each band: a learned curve plus a share of the mean spectrum.

        It comes with and without the gate that leaves a flat channel alone.
        """
        curve, share = ponder(self.channel, summary.to(precision)).float().split(FEATURES, -1)
        channel = 3 * (curve[..., :BANDS] + share[..., :BANDS] * summary[..., :BANDS])
        return curve[..., BANDS, None].sigmoid() * channel, channel

    def forward(self, features: Tensor, levels: Tensor, hearing: Hearing,
                precision: torch.dtype = torch.float32,
                seen: list[tuple[Tensor, Tensor]] | None = None) -> tuple[Tensor, Tensor, Tensor]:
        """Gives each frame's outputs, each summary's channel, and each frame's last state.

        `seen` receives each stage's state and hidden layer.
        """
        first = relu(dense(self.expand[0], features.to(precision)), True)
        state = first @ self.reduce[0].weight.to(precision).T
        stages = [] if seen is None else seen
        stages += [(state, first), self.stage(1, state, None, torch.zeros(len(state), 1, 1), None)]
        state, heard = stages[-1]
        summary, mean_heard, loud_level = summarise(features, levels, heard, hearing.summarised)
        with torch.no_grad():
            channel = self.find_channel(summary, precision)[0]
        offsets = pad(channel / 3, (0, FEATURES - BANDS))
        equalised = summary - torch.cat((offsets, 0 * offsets, offsets), 2)
        biases = ponder(self.voice, torch.cat((equalised.to(precision), mean_heard), 2))
        count = summary.shape[1]
        known = torch.zeros(*levels.shape, FEATURES - BANDS)
        above = (by_summary(levels[..., None], count) - loud_level[:, :, None]).nan_to_num(-18)
        known[..., 0] = (above.clamp(-18, 9) *
                         (summary[:, :, None, FEATURES - 1, None] > 0) / 4).flatten(1)
        if hearing.ahead is not None:
            known[..., 1] = (hearing.ahead[..., 0] == 0).float()
        if hearing.told_scale is not None:
            known[..., 2] = hearing.told_scale.isfinite().float()
            known[..., 3] = (4 * (hearing.told_scale - np.log(1.2))).nan_to_num()
        frames = torch.cat((features[..., :BANDS], known), 2).to(precision)
        # Taking the channel from each frame is the same as taking its image from the biases.
        images = pad(offsets @ self.expand[LISTENING].weight[:, WIDTH:].T,
                     (0, biases.shape[2] - HIDDEN))
        for number, bias in enumerate((biases - images).split(HIDDEN, 2), LISTENING):
            stages.append(self.stage(number, stages[-1][0], frames, bias, hearing.ahead))
        state = stages[-1][0]
        return dense(self.head, state.float()) * GAIN + USUAL.log(), channel, state
