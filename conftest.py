"""What nbval compares, here so that `pytest --nbval notebooks` follows the same rule."""

from nbval.plugin import IPyNbFile


def pytest_collectstart(collector):
    # Fonts make these differ between machines. Each has a text/plain twin, which is compared.
    # nbval itself leaves out PNG and widget views.
    if isinstance(collector, IPyNbFile):
        collector.skip_compare += ("text/html", "image/svg+xml")
