"""nbval compares what the lessons print, so no progress bar may appear on a slow machine."""

import os

os.environ["TQDM_DISABLE"] = "1"
