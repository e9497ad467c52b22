from replays.models.manifests import Consequence, Manifest, Preview

__all__ = ["Consequence", "Manifest", "Preview"]
