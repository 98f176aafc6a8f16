"""What the adapters for DynamoDB, Bedrock and Secrets Manager share."""

import gzip
import json
from pathlib import Path
from typing import Any


def aws_client(service: str, *, connect_seconds: float, read_seconds: float) -> Any:
    """A client that gives up soon, since a request can always be answered without it."""
    # boto3 makes the same client, but also loads its resource layer and s3transfer, which a cold start would pay for.
    from botocore.config import Config
    from botocore.session import Session

    retries = {"mode": "standard", "total_max_attempts": 2}
    config = Config(
        connect_timeout=connect_seconds, read_timeout=read_seconds, retries=retries, max_pool_connections=32
    )
    session = Session()
    session.register_component("data_loader", _quick_loader(session.get_component("data_loader").search_paths))
    return session.create_client(service, config=config)


def _quick_loader(search_paths: list[str]) -> Any:
    from botocore.loaders import JSONFileLoader, Loader

    class QuickFiles(JSONFileLoader):  # type: ignore[misc]
        def load_file(self, file_path: str) -> Any:
            """botocore's own makes an OrderedDict of each object in two megabytes, in twice the time."""
            for path, unpack in ((Path(f"{file_path}.json"), bytes), (Path(f"{file_path}.json.gz"), gzip.decompress)):
                if path.is_file():
                    return json.loads(unpack(path.read_bytes()))
            return super().load_file(file_path)

    class QuickLoader(Loader):  # type: ignore[misc]
        def list_available_services(self, type_name: str) -> list[str]:
            """botocore's own looks into the folders of hundreds of services, twice, only to check one's name."""
            return [folder.name for folder in Path(self.BUILTIN_DATA_PATH).iterdir()]

    return QuickLoader(search_paths, QuickFiles(), include_default_search_paths=False)


def aws_error_name(error: Exception) -> str:
    """The error's code alone. AWS's own message can name the account and the role, and ours reach the caller."""
    response = getattr(error, "response", None) or {}
    return str(response.get("Error", {}).get("Code") or type(error).__name__)
