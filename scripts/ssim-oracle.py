"""Writes fixtures/ssim: pairs of images, and scikit-image's scores for them. Needs Debian's python3-skimage."""
import json
from pathlib import Path

import numpy as np
import skimage
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter
from skimage.metrics import structural_similarity

FOLDER = Path(__file__).parent.parent / "fixtures" / "ssim"
RANDOM = np.random.default_rng(1)


def scores(original, candidate, tile, blur, threshold):
    a, b = (np.asarray(image.convert("L")) for image in (original, candidate))
    mean, full = structural_similarity(a, b, data_range=255, full=True)
    blurred = [np.rint(gaussian_filter(plane.astype(float), blur)).astype(np.uint8) for plane in (a, b)]
    rows, columns = (range(0, size, tile) for size in a.shape)
    tiles = np.array([full[y : y + tile, x : x + tile].mean() for y in rows for x in columns])
    return {
        "ssim": mean,
        "ssim_blur": structural_similarity(*blurred, data_range=255),
        "local_p01": np.percentile(tiles, 1),
        "local_min": tiles.min(),
        "local_bad_fraction": (tiles < threshold).mean(),
    }


def lines(total, drop):
    image = Image.new("RGB", (333, 211), "white")
    for row in range(14):
        ImageDraw.Draw(image).text((4, 3 + 15 * row + drop * (row % 3 == 0)), f"Item {row} of the order {total}", (row * 15, 0, 90))
    return image


def noise(width, height):
    return Image.fromarray(RANDOM.integers(0, 256, (height, width, 3), dtype=np.uint8))


def pairs():
    yield "changed-digit", lines(1238, 0), lines(1288, 0)
    yield "jumped-lines", lines(1238, 0), lines(1238, 1)
    yield "unrelated-noise", noise(71, 67), noise(71, 67)
    yield "one-window", noise(7, 7), noise(7, 7)
    yield "flat-shades", Image.new("RGB", (130, 65), (250, 250, 245)), Image.new("RGB", (130, 65), "white")


FOLDER.mkdir(parents=True, exist_ok=True)
cases = []
for name, original, candidate in pairs():
    original.save(FOLDER / f"{name}-original.png", optimize=True)
    candidate.save(FOLDER / f"{name}-candidate.png", optimize=True)
    for tile, blur, threshold in [(128, 0.5, 0.98), (21, 1.7, 0.9)]:
        options = {"tile": tile, "blur": blur, "localThreshold": threshold}
        cases.append({"name": name, "options": options, "scores": scores(original, candidate, tile, blur, threshold)})
(FOLDER / "scores.json").write_text(json.dumps({"skimage": skimage.__version__, "cases": cases}, indent=2) + "\n")
