#!/bin/sh
# Plays aws, and any other program that it is linked as, for the manual's commands. It keeps its state in the
# current folder, and lists each call there. A call that starts with $FAILING fails, and $STACK_KIND says what the stack is.
call="${0##*/} $*"
printf '%s\n' "$call" >>calls
case $call in "${FAILING:-nothing}"*) exit 254 ;; esac

# after prints the argument that follows a flag.
after() {
  flag=$1
  shift
  while [ $# -gt 1 ] && [ "$1" != "$flag" ]; do shift; done
  printf '%s' "$2"
}

# An older outcome stays, as it does until the worker has finished.
fresh=id$(grep -c '' calls)
case $call in
  "aws cloudformation describe-stacks"*)
    name=$(after --query "$@" | cut -d "'" -f 2)
    case ${STACK_KIND:-longpush} in
      longpush) echo "longpush-input-$name" ;;
      lookalike) echo "other-$name" ;;
      outputless) echo None ;;
    esac
    ;;
  "aws events put-events"*)
    if [ -n "${BUS_REFUSES:-}" ]; then
      echo '{"FailedEntryCount":1,"Entries":[{"ErrorMessage":"no"}]}'
    else
      echo "{\"FailedEntryCount\":0,\"Entries\":[{\"EventId\":\"$fresh\"}]}"
    fi
    ;;
  "aws sqs send-message"* | "openssl rand"*) echo "$fresh" ;;
  "aws s3api wait"*)
    stored=stored-$(after --key "$@" | tr / -)
    answer="{\"button\":\"$fresh\"}"
    [ -e "$stored" ] || printf '%s' "${OUTCOME:-$answer}" >"$stored"
    ;;
  "aws s3 cp s3://"*) cat "stored-$(echo "${3#s3://*/}" | tr / -)" ;;
  "aws sqs receive-message"*)
    grep -q delete-message calls || printf '%s' '{"Messages":[{"ReceiptHandle":"r1","Body":"{\"requestPayload\":[[1,2]]}"}]}'
    ;;
  "aws lambda invoke"*stdin*) [ "$(cat)" = '[[1,2]]' ] && echo None ;;
  "aws lambda invoke"*) echo '{}' >outcome.json ;;
esac
