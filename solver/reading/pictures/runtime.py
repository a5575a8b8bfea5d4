"""onnxruntime, as every model here is run."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reports to its maker unless this is set before it loads

import onnxruntime

onnxruntime.disable_telemetry_events()  # for a program that loaded it before this module


def session_options(on_all_cores: bool = True) -> onnxruntime.SessionOptions:
    """Return settings under which idle threads sleep. Spinning ones take the cores from the work between runs."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 0 if on_all_cores else 1
    options.log_severity_level = 4
    options.enable_cpu_mem_arena = False  # it would keep the largest picture's memory for good
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options


def load_model(path: os.PathLike[str]) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(path, session_options(), ["CPUExecutionProvider"])
