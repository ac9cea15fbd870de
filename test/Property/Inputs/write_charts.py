"""write_charts.py FOLDER FIRST_SEED COUNT [--additions]: writes random statecharts."""
import random
import sys
from pathlib import Path

from additions import random_extended_chart
from charts import IMPORTED, IMPORTED_FILE, random_chart
from naive_oracle import is_lively

folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
make = random_extended_chart if "--additions" in sys.argv else random_chart
folder.mkdir(parents=True, exist_ok=True)
(folder / IMPORTED_FILE).write_text(IMPORTED)
for seed in range(first, first + count):
    rng = random.Random(seed)
    while not is_lively((chart := make(rng)).text):
        pass
    (folder / f"chart-{seed}.amb").write_text(chart.text)
