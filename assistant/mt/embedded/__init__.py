"""The engine that runs on the user's machine: a constrained beam search over ONNX Runtime."""

import os

# ONNX Runtime reports to Microsoft over the network unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
