from .anomalies import AnomalyExplorer as AnomalyExplorer
from .costs import CostExplorer as CostExplorer
from .curves import CurveExplorer as CurveExplorer
from .imbalance import ImbalanceExplorer as ImbalanceExplorer
from .playground import SamplerPlayground as SamplerPlayground
from .remedies import RemedyExplorer as RemedyExplorer
from .threshold import ThresholdExplorer as ThresholdExplorer
