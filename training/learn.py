"""Learns the network's weights from nothing. See docs/network.md."""

import argparse
import copy
import hashlib
import json
import platform
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy
import soundfile
import torch

import corpora
import descent
import trust
from bridge import load_weights
from clip import Clip
from collage import Collage
from examples import Example, Mixture, example_of
from export import library_weights
from features import BANDS
from network import Network
from teacher import teach


@dataclass
class Round:
    steps: int
    rate: Callable[[float], float]  # of the share of the steps done
    field_share: float
    finishing: bool = False


# The first round hears synthetic speech alone. Each later one also hears real speech, labelled by
# the tracker that the round before gave.
ROUNDS = (Round(3500, lambda done: 0.008 * min(1, 2 - 2 * done), 0.45),
          Round(4500, lambda done: 0.006, 0.75),
          Round(17000, lambda done: 0.006 * (1 - done), 0.75),
          Round(4000, lambda done: 0.002 * (1 - done), 0.72, finishing=True))


class Material:
    def __init__(self, data: Path) -> None:
        self.speakers = corpora.speakers(data)
        self.backgrounds = corpora.backgrounds(data, self.speakers)
        self.references = Collage({"hillenbrand": corpora.references(data, self.speakers)})
        self.examples = self.usual_examples()

    def usual_examples(self) -> list[Example]:
        """Sounds of every kind, on which each unit's range is taken. Their answers are not used."""
        sounds: dict[str, list[list[Clip]]] = {}
        for speaker in self.speakers:
            clips = [Clip.speechless(sound) for sound in speaker.sounds]
            sounds.setdefault(speaker.corpus, []).append(clips)
        rng, mixture = np.random.default_rng(0), Mixture(self.backgrounds, 0.6, Collage(sounds))
        return [example_of(*mixture.draw(rng)) for _ in range(96)]


def completed(network: Network, material: Material, clips: int, field_share: float) -> bytes:
    """The network with the trusts that suit it. The bridge's tracker runs on them afterwards."""
    rng = np.random.default_rng(clips)
    torch.manual_seed(0)
    load_weights(library_weights(network, trust.Trust(), material.examples))
    real = Mixture(material.backgrounds, field_share, material.references, only_real=True)
    synthetic = Mixture(material.backgrounds, 0.7 * field_share, finishing=field_share > 0)
    weights: bytes = library_weights(network, trust.fit(rng, [
        (trust.gathered(rng, network, real, clips), 1400),
        (trust.gathered(rng, network, synthetic, clips), 650)]), material.examples)
    load_weights(weights)
    return weights


def without_equaliser(network: Network) -> Network:
    """The corpora's own channels are what counts as flat, so the teacher leaves them alone."""
    teacher = copy.deepcopy(network)
    teacher.channel[-1].bias.data[BANDS] = -100
    return teacher


def learn(network: Network, material: Material, number: int) -> None:
    plan = ROUNDS[number]
    real_speech = None
    if number > 0:
        completed(without_equaliser(network), material, 120, 0)
        real_speech = Collage(teach(material.speakers))
    mixture = Mixture(material.backgrounds, plan.field_share, real_speech, finishing=plan.finishing)
    average = descent.fit(np.random.default_rng(number), network, mixture, plan.steps, plan.rate)
    network.load_state_dict(average.state_dict())


def record(data: Path, material: Material, weights: bytes) -> str:
    """What the weights were made from."""
    sources = {}
    for corpus in corpora.CORPORA:
        members = [speaker for speaker in material.speakers if speaker.corpus == corpus]
        paths = [path for speaker in members for path in speaker.paths]
        sources[corpus] = {
            "speakers": len(members), "recordings": len(paths),
            "minutes": round(sum(len(sound) for s in members for sound in s.sounds) / 960000, 1),
            "sha256": hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()}
    sounds = [path.name for path in sorted((data / "surroundings").glob("*-*"))
              if path.stem not in corpora.HELD_OUT_SOUNDS]
    versions = {"python": platform.python_version(), "libsndfile": soundfile.__libsndfile_version__,
                **{module.__name__: module.__version__ for module in (np, scipy, torch)}}
    return json.dumps(
        {
            "sha256": hashlib.sha256(weights).hexdigest(),
            "steps": [plan.steps for plan in ROUNDS],
            "corpora": sources,
            "surroundings": sounds,
            "versions": versions,
            "processor": f"{platform.machine()} {torch.backends.cpu.get_cpu_capability()}"
        }, indent=2) + "\n"


def replace(path: Path, contents: bytes) -> None:
    unfinished = path.with_name(path.name + ".tmp")
    unfinished.write_bytes(contents)
    unfinished.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the public corpora")
    parser.add_argument("work", type=Path, help="keeps each round, so that a run can be resumed")
    parser.add_argument("weights", type=Path, help="the file to write; a record goes beside it")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    network, material, start = Network(), Material(arguments.data), time.monotonic()
    for number in range(len(ROUNDS)):
        kept = arguments.work / f"round-{number + 1}.pt"
        if not kept.exists():
            learn(network, material, number)
            torch.save(network.state_dict(), kept.with_suffix(".tmp"))
            kept.with_suffix(".tmp").replace(kept)
            print(f"round {number + 1} done at {(time.monotonic() - start) / 60:.0f} min",
                  file=sys.stderr, flush=True)
        network.load_state_dict(torch.load(kept))
    weights = completed(network, material, 900, 0.55)
    replace(arguments.weights, weights)
    replace(arguments.weights.with_suffix(".json"),
            record(arguments.data, material, weights).encode())


if __name__ == "__main__":
    main()
