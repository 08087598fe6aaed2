import numpy as np
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report
from sklearn.model_selection import TunedThresholdClassifierCV as Tuned
from sklearn.model_selection import train_test_split

X, y = make_classification(20_000, weights=[0.98])  # 1 is rare
X_fit, X_test, y_fit, y_test = train_test_split(X, y, stratify=y)

cuts = np.geomspace(1e-5, 1, 100)  # the default grid can miss
model = Tuned(LogisticRegression(), scoring="f1", thresholds=cuts)
model.fit(X_fit, y_fit)  # chooses the threshold out of fold
print(classification_report(y_test, model.predict(X_test)))
