from .curves import CurveExplorer as CurveExplorer
from .imbalance import ImbalanceExplorer as ImbalanceExplorer
from .threshold import ThresholdExplorer as ThresholdExplorer
