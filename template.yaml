AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: longpush - which button of a log took longest to push, over HTTPS or by events

Parameters:
  Authorization:
    Type: String
    Default: AWS_IAM
    AllowedValues: [AWS_IAM, NONE]
    Description: AWS_IAM needs signed requests. NONE opens the API and its page to anyone, at your cost.
  ThrottleRate:
    Type: Number
    Default: 50
    MinValue: 1
    Description: Requests a second that the API accepts on each route, over time.
  ThrottleBurst:
    Type: Number
    Default: 100
    MinValue: 1
    Description: Requests that the API accepts on each route at once.
  CorsOrigins:
    Type: String
    Default: ""
    Description: Origins whose pages may call the API, joined by commas. Empty for none.
  LogRetentionDays:
    Type: Number
    Default: 14
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 180, 365]
    Description: How long the access and function logs are kept.
  ExpireAfterDays:
    Type: Number
    Default: 0
    MinValue: 0
    Description: Days after which uploads and outcomes are deleted, since a key log can hold a password. 0 keeps them.
  WorkerTimeout:
    Type: Number
    Default: 300
    MinValue: 10
    MaxValue: 900
    Description: Seconds that the worker may spend on one event. It bounds the size of an upload.
  WorkerMemory:
    Type: Number
    Default: 512
    MinValue: 128
    MaxValue: 1769
    Description: The worker's MB, which buy its speed. It uses one core, which 1769 buys in full.
  WorkerConcurrency:
    Type: Number
    Default: 0
    MinValue: 0
    MaxValue: 1000 # A job queue's mapping takes no more.
    Description: >-
      The most workers at once, so that a large study leaves room for the API. 0 for no cap. They are
      reserved, so give at most the account's unreserved concurrency less 100. A new account has none to spare.
  EventBusName:
    Type: String
    Default: ""
    AllowedPattern: "[A-Za-z0-9._/-]*"
    Description: >-
      The EventBridge bus to take jobs from. The stack's own name has it create that bus, and any other must
      exist. Empty for the default bus, where every stack that listens answers every job.
  PermissionsBoundary:
    Type: String
    Default: ""
    AllowedPattern: "(arn:[a-z-]+:iam::.+)?"
    Description: The ARN of a policy that bounds both roles, where your account requires one. Empty for none.
  JobQueueArn:
    Type: String
    Default: ""
    AllowedPattern: "(arn:[a-z-]+:sqs:.+)?"
    Description: >-
      An SQS queue of yours to take jobs from. Empty for none, since polling bills while idle. The queue
      needs a redrive policy with a maxReceiveCount of 5, or a failing job expires unseen, and a visibility
      timeout of six times WorkerTimeout (1800 seconds by default).
  AlarmEmail:
    Type: String
    Default: ""
    AllowedPattern: "([^@ ]+@[^@ ]+)?"
    Description: An address to tell of errors and dead letters. Empty for no alarms, which bill while idle.
  Architecture:
    Type: String
    Default: arm64
    AllowedValues: [arm64, x86_64]
    Description: The functions' processor. State it in samconfig.toml, so that sam build builds for it too.

Conditions:
  HasCors: !Not [!Equals [!Ref CorsOrigins, ""]]
  HasNoCors: !Equals [!Ref CorsOrigins, ""]
  HasJobQueue: !Not [!Equals [!Ref JobQueueArn, ""]]
  HasAlarms: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasJobQueueAlarm: !And [!Condition HasJobQueue, !Condition HasAlarms]
  HasExpiry: !Not [!Equals [!Ref ExpireAfterDays, 0]]
  HasWorkerCap: !Not [!Equals [!Ref WorkerConcurrency, 0]]
  HasPollerCap: !And [!Condition HasWorkerCap, !Not [!Equals [!Ref WorkerConcurrency, 1]]] # its least is 2
  HasCustomBus: !Not [!Or [!Equals [!Ref EventBusName, ""], !Equals [!Ref EventBusName, default]]]
  OwnsBus: !Equals [!Ref EventBusName, !Ref AWS::StackName]
  HasBoundary: !Not [!Equals [!Ref PermissionsBoundary, ""]]

Globals:
  Function:
    Runtime: provided.al2023
    Handler: bootstrap
    Architectures: [!Ref Architecture]

Resources:
  # The HTTP API. These are plain resources because AWS::Serverless::HttpApi
  # can't take its authorization from a parameter. They must come before any
  # function, or sam local does not look for routes in them.

  Api:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name: !Ref AWS::StackName
      ProtocolType: HTTP
      CorsConfiguration: !If
        - HasCors
        - AllowOrigins: !Split [",", !Ref CorsOrigins]
          AllowMethods: [GET, POST]
          AllowHeaders: [authorization, content-type, x-amz-content-sha256, x-amz-date, x-amz-security-token]
          MaxAge: 3600
        - !Ref AWS::NoValue

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  Stage:
    Type: AWS::ApiGatewayV2::Stage
    Properties:
      ApiId: !Ref Api
      StageName: $default
      AutoDeploy: true
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref ThrottleRate
        ThrottlingBurstLimit: !Ref ThrottleBurst
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        # No path or query, which hold callers' text. Every byte here is billed.
        Format: '{"id":"$context.requestId","ip":"$context.identity.sourceIp","status":"$context.status","lambda":"$context.awsEndpointRequestId","error":"$context.integrationErrorMessage","refusal":"$context.error.message"}'

  Integration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref Api
      IntegrationType: AWS_PROXY
      # The long form, which is the one that sam local understands.
      IntegrationUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${ApiFunction.Arn}/invocations
      PayloadFormatVersion: "2.0"

  SolveRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref Api
      RouteKey: POST /v1/longest-push
      AuthorizationType: !Ref Authorization
      Target: !Sub integrations/${Integration}

  PageRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref Api
      RouteKey: GET /
      AuthorizationType: !Ref Authorization
      Target: !Sub integrations/${Integration}

  DescriptionRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref Api
      RouteKey: GET /openapi.json
      AuthorizationType: !Ref Authorization
      Target: !Sub integrations/${Integration}

  # Lets the function answer 404 and 405 as problems. With CORS it is left
  # out, since it would catch the preflights, which carry no signature.
  OtherRoutes:
    Type: AWS::ApiGatewayV2::Route
    Condition: HasNoCors
    Properties:
      ApiId: !Ref Api
      RouteKey: $default
      AuthorizationType: !Ref Authorization
      Target: !Sub integrations/${Integration}

  ApiFunction:
    Type: AWS::Serverless::Function
    Metadata:
      # SAM's Go builder may link dynamically, and its make builder is not told
      # the architecture. So the parameter picks a Makefile that names it.
      BuildMethod: makefile
      ContextPath: !Sub .sam/${Architecture}
      WorkingDirectory: .
    Properties:
      CodeUri: functions/api
      MemorySize: 512 # for the processor time that comes with it; see docs/performance.md
      Timeout: 29 # the gateway waits 30 seconds
      Role: !GetAtt ApiRole.Arn
      LoggingConfig:
        LogGroup: !Ref ApiLogs
        LogFormat: JSON
        SystemLogLevel: WARN # Lambda's own lines for each request would cost more than the compute

  ApiRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundary, !Ref AWS::NoValue]
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: sts:AssumeRole
      Policies:
        - PolicyName: write-logs
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ApiLogs.Arn

  ApiLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  ApiPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref ApiFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*

  # The worker and its triggers.

  WorkerFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
      ContextPath: !Sub .sam/${Architecture}
      WorkingDirectory: .
    Properties:
      CodeUri: functions/worker
      MemorySize: !Ref WorkerMemory
      Timeout: !Ref WorkerTimeout
      ReservedConcurrentExecutions: !If [HasWorkerCap, !Ref WorkerConcurrency, !Ref AWS::NoValue]
      Role: !GetAtt WorkerRole.Arn
      Environment:
        Variables:
          INPUT_BUCKET: !Sub # a reference would be a cycle
            - longpush-input-${StackUUID}
            - StackUUID: !Select [2, !Split [/, !Ref AWS::StackId]]
          RESULTS_BUCKET: !Ref ResultsBucket
      LoggingConfig:
        LogGroup: !Ref WorkerLogs
        LogFormat: JSON
        SystemLogLevel: WARN

  WorkerRetries:
    Type: AWS::Lambda::EventInvokeConfig
    Properties:
      FunctionName: !Ref WorkerFunction
      Qualifier: $LATEST
      MaximumRetryAttempts: 2
      DestinationConfig:
        OnFailure:
          Destination: !GetAtt DeadLetterQueue.Arn

  WorkerRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundary, !Ref AWS::NoValue]
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: sts:AssumeRole
      Policies:
        - PolicyName: work
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt WorkerLogs.Arn
              # Without ListBucket, a missing object looks like a refusal. The
              # ARN is built from the name: a reference would be a cycle.
              - Effect: Allow
                Action: [s3:GetObject, s3:ListBucket]
                Resource:
                  - !Sub
                    - arn:${AWS::Partition}:s3:::longpush-input-${StackUUID}
                    - StackUUID: !Select [2, !Split [/, !Ref AWS::StackId]]
                  - !Sub
                    - arn:${AWS::Partition}:s3:::longpush-input-${StackUUID}/*
                    - StackUUID: !Select [2, !Split [/, !Ref AWS::StackId]]
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:ListBucket]
                Resource: [!GetAtt ResultsBucket.Arn, !Sub "${ResultsBucket.Arn}/*"]
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt DeadLetterQueue.Arn
              - !If
                - HasJobQueue
                - Effect: Allow
                  Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                  Resource: !Ref JobQueueArn
                - !Ref AWS::NoValue

  WorkerLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  UploadPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref WorkerFunction
      Principal: s3.amazonaws.com
      SourceAccount: !Ref AWS::AccountId
      SourceArn: !Sub
        - arn:${AWS::Partition}:s3:::longpush-input-${StackUUID}
        - StackUUID: !Select [2, !Split [/, !Ref AWS::StackId]]

  JobBus:
    Type: AWS::Events::EventBus
    Condition: OwnsBus
    Properties:
      Name: !Ref AWS::StackName

  JobRule:
    Type: AWS::Events::Rule
    DependsOn: WorkerRetries # no job may arrive before failures are kept
    Properties:
      EventBusName: !If [OwnsBus, !Ref JobBus, !If [HasCustomBus, !Ref EventBusName, !Ref AWS::NoValue]]
      EventPattern:
        detail-type: [Longest Push Requested]
      Targets:
        - Id: worker
          Arn: !GetAtt WorkerFunction.Arn
          DeadLetterConfig:
            Arn: !GetAtt DeadLetterQueue.Arn

  JobRulePermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref WorkerFunction
      Principal: events.amazonaws.com
      SourceArn: !GetAtt JobRule.Arn

  JobQueueTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HasJobQueue
    Properties:
      FunctionName: !Ref WorkerFunction
      EventSourceArn: !Ref JobQueueArn
      # A message spends a receive when it waits in vain behind a slow one, or
      # is taken for a worker that is over the cap.
      BatchSize: 1
      ScalingConfig: !If [HasPollerCap, {MaximumConcurrency: !Ref WorkerConcurrency}, !Ref AWS::NoValue]
      FunctionResponseTypes: [ReportBatchItemFailures]
      MetricsConfig: !If [HasAlarms, {Metrics: [EventCount]}, !Ref AWS::NoValue]

  # What outlives the stack, unless its first creation fails. No name here can
  # block a new stack of the same name.

  InputBucket:
    Type: AWS::S3::Bucket
    DependsOn: [UploadPermission, WorkerRetries]
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketName: !Sub
        - longpush-input-${StackUUID}
        - StackUUID: !Select [2, !Split [/, !Ref AWS::StackId]]
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules:
          - Status: Enabled # the parts of an abandoned upload bill unseen
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}
          - !If [HasExpiry, {Status: Enabled, ExpirationInDays: !Ref ExpireAfterDays}, !Ref AWS::NoValue]
      NotificationConfiguration:
        LambdaConfigurations:
          - Event: s3:ObjectCreated:*
            Function: !GetAtt WorkerFunction.Arn

  InputBucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref InputBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt InputBucket.Arn, !Sub "${InputBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  ResultsBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration: !If
        - HasExpiry
        - Rules: [{Status: Enabled, ExpirationInDays: !Ref ExpireAfterDays}]
        - !Ref AWS::NoValue
      NotificationConfiguration:
        EventBridgeConfiguration: {EventBridgeEnabled: true}

  ResultsBucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref ResultsBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt ResultsBucket.Arn, !Sub "${ResultsBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      MessageRetentionPeriod: 1209600 # 14 days, the most there is
      MaximumMessageSize: 1048576 # as large as an asynchronous event
      SqsManagedSseEnabled: true

  DeadLetterQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref DeadLetterQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt DeadLetterQueue.Arn
            Condition: {ArnEquals: {aws:SourceArn: !GetAtt JobRule.Arn}}

  # Alarms, only where there is someone to tell. Lambda stamps a failure with the
  # start of its invocation, up to 900 seconds earlier, so the worker's alarms
  # look five periods back.

  AlarmTopic:
    Type: AWS::SNS::Topic
    Condition: HasAlarms
    Properties:
      Subscription:
        - {Protocol: email, Endpoint: !Ref AlarmEmail}

  DeadLetterAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasAlarms
    Properties:
      AlarmDescription: A job is waiting in the dead-letter queue, which keeps it for 14 days.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  WorkerErrorAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasAlarms
    Properties:
      AlarmDescription: An invocation of the worker failed.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref WorkerFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 5
      DatapointsToAlarm: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FailedMessageAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasJobQueueAlarm
    Properties:
      AlarmDescription: A message from the job queue failed, which is no error of the function.
      Namespace: AWS/Lambda
      MetricName: FailedInvokeEventCount
      Dimensions: [{Name: EventSourceMappingUUID, Value: !Ref JobQueueTrigger}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 5
      DatapointsToAlarm: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  LostEventAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasAlarms
    Properties:
      AlarmDescription: Lambda could not put a failed event in the dead-letter queue, so it is lost.
      Namespace: AWS/Lambda
      MetricName: DestinationDeliveryFailures
      Dimensions: [{Name: FunctionName, Value: !Ref WorkerFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 5
      DatapointsToAlarm: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  LostRuleEventAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasAlarms
    Properties:
      AlarmDescription: EventBridge could not put an undelivered job in the dead-letter queue, so it is lost.
      Namespace: AWS/Events
      MetricName: InvocationsFailedToBeSentToDlq
      Dimensions: !If
        - HasCustomBus
        - [{Name: RuleName, Value: !GetAtt JobRule.RuleName}, {Name: EventBusName, Value: !Ref EventBusName}]
        - [{Name: RuleName, Value: !Ref JobRule}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 5
      DatapointsToAlarm: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  ApiErrorAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasAlarms
    Properties:
      AlarmDescription: The API answered with a 5xx status.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

Outputs:
  ApiUrl:
    Description: The API's address. Post a log to /v1/longest-push below it.
    Value: !GetAtt Api.ApiEndpoint
  InvokeArn:
    Description: The resource on which a caller needs execute-api:Invoke.
    Value: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*
  WorkerArn:
    Description: The function to invoke with a job.
    Value: !GetAtt WorkerFunction.Arn
  JobBusName:
    Description: The EventBridge bus to put a job on.
    Value: !If [HasCustomBus, !Ref EventBusName, default]
  InputBucketName:
    Description: Upload a log here.
    Value: !Ref InputBucket
  ResultsBucketName:
    Description: Outcomes appear here, at jobs/ID.json and uploads/KEY.json.
    Value: !Ref ResultsBucket
  DeadLetterQueueUrl:
    Description: Events that could not be handled wait here for 14 days.
    Value: !Ref DeadLetterQueue
  AccessLogGroup:
    Description: The gateway's line for each request.
    Value: !Ref AccessLogs
  ApiLogGroup:
    Description: The API function's line for each request.
    Value: !Ref ApiLogs
  WorkerLogGroup:
    Description: The worker's line for each job and upload.
    Value: !Ref WorkerLogs
