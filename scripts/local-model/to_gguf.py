"""Downloads a small Llama-style model and converts it for llama.cpp, without PyTorch.

Usage: to_gguf.py MODEL_NAME OUTPUT_FILE
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

Json = dict[str, Any]
Tensor = NDArray[np.float32]


def download(model: str, file: str) -> bytes:
    return Path(hf_hub_download(model, file)).read_bytes()


def describe_architecture(writer: gguf.GGUFWriter, config: Json) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def describe_tokenizer(writer: gguf.GGUFWriter, model: str, config: Json) -> None:
    tokenizer = json.loads(download(model, "tokenizer.json"))
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.__getitem__)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(json.loads(download(model, "tokenizer_config.json"))["chat_template"])


def read_tensors(safetensors: bytes) -> Iterator[tuple[str, Tensor]]:
    data_start = 8 + int.from_bytes(safetensors[:8], "little")
    header: Json = json.loads(safetensors[8:data_start])
    header.pop("__metadata__", None)
    for name, entry in header.items():
        if entry["dtype"] != "BF16":
            raise ValueError(f"{name} is {entry['dtype']}, not BF16")
        start, end = entry["data_offsets"]
        # NumPy has no bfloat16, which is the upper half of a float32.
        halves = np.frombuffer(safetensors, "<u2", (end - start) // 2, data_start + start)
        yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def interleave_rotary_halves(weights: Tensor, heads: int) -> Tensor:
    """llama.cpp rotates adjacent rows of a head, where Transformers pairs its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer: gguf.GGUFWriter, model: str, config: Json) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, weights in read_tensors(download(model, "model.safetensors")):
        heads = rotated.get(name.split(".")[-2])
        arranged = interleave_rotary_halves(weights, heads) if heads else weights
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim > 1 else gguf.GGMLQuantizationType.F32
        target = names.get_name(name, try_suffixes=(".weight",))
        if target is None:
            raise ValueError(f"llama.cpp has no place for {name}")
        writer.add_tensor(target, gguf.quantize(arranged, kind), raw_dtype=kind)


def convert(model: str, output: Path) -> None:
    config = json.loads(download(model, "config.json"))
    unfinished = output.with_suffix(".part")
    writer = gguf.GGUFWriter(unfinished, "llama")
    describe_architecture(writer, config)
    describe_tokenizer(writer, model, config)
    add_weights(writer, model, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    unfinished.replace(output)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
