"""Prints the parameters that an environment in samconfig.toml states, and always an Architecture.

Usage, with the SAM CLI's own Python: parameters.py ENV [ARCH]

Left to themselves, sam build takes the template's default processor while the
stack keeps its last one, and the functions can't start. So both commands are
given the same: ARCH, or the one stated, or the stack's.
"""

import json
import sys

import boto3
from botocore.exceptions import BotoCoreError, ClientError
from samcli.cli.types import CfnParameterOverridesType
from samcli.lib.config.samconfig import SamConfig

ARCHITECTURES = ("arm64", "x86_64")  # the template's default first


def deployed_architecture(stack_name: str, profile: str | None, region: str | None) -> str:
    cloudformation = boto3.Session(profile_name=profile, region_name=region).client("cloudformation")
    try:
        stack = cloudformation.describe_stacks(StackName=stack_name)["Stacks"][0]
    except ClientError as error:
        if "does not exist" not in str(error):
            raise
        return ARCHITECTURES[0]
    values = {parameter["ParameterKey"]: parameter["ParameterValue"] for parameter in stack.get("Parameters", [])}
    return values.get("Architecture", ARCHITECTURES[0])


def main(environment: str, given: str = "") -> None:
    config = SamConfig(".").get_all(["deploy"], "parameters", environment)
    if "stack_name" not in config:
        sys.exit(f"samconfig.toml has no stack_name under [{environment}.global.parameters]; see docs/deploying.md")
    parameters = CfnParameterOverridesType().convert(config.get("parameter_overrides"), None, None)
    stated = parameters.get("Architecture")
    architecture = given or stated or deployed_architecture(config["stack_name"], config.get("profile"), config.get("region"))
    if architecture not in ARCHITECTURES:
        sys.exit(f"the processor must be arm64 or x86_64, not {architecture}")
    if stated not in (None, architecture):
        print(f"samconfig.toml states Architecture={stated}, which the next deployment goes back to", file=sys.stderr)
    json.dump(parameters | {"Architecture": architecture}, sys.stdout)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (BotoCoreError, ClientError) as error:
        sys.exit(f"can't ask CloudFormation for the stack's processor: {error}")
