"""write_charts.py FOLDER FIRST_SEED COUNT [additions|systems]: writes random models."""
import random
import sys
from pathlib import Path

from additions import random_extended_chart
from charts import IMPORTED, IMPORTED_FILE, random_chart
from naive_oracle import is_lively
from systems import random_system

folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
MAKERS = {"": random_chart, "additions": random_extended_chart, "systems": random_system}
make = MAKERS["".join(sys.argv[4:])]
folder.mkdir(parents=True, exist_ok=True)
(folder / IMPORTED_FILE).write_text(IMPORTED)
for seed in range(first, first + count):
    rng = random.Random(seed)
    chart = make(rng)
    while make is not random_system and not is_lively(chart.text):
        chart = make(rng)
    (folder / f"chart-{seed}.amb").write_text(chart.text)
