"""What a person has sent away with noise, so that sharing it again gives nothing to average."""

from .backup import export_releases, import_releases
from .planning import NewNoiseError, NoiseChoice
from .release import Release, Releases

__all__ = [
    "NewNoiseError",
    "NoiseChoice",
    "Release",
    "Releases",
    "export_releases",
    "import_releases",
]
