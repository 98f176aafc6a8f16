AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: pagefacts. A web page and a schema in, typed JSON out, by HTTP API or in bulk from S3.

Parameters:
  Llm:
    Type: String
    Default: ""
    AllowedPattern: "^(|gemini|(gemini|openai):.+|bedrock:(?!arn:)[A-Za-z0-9.:-]+)$"
    ConstraintDescription: must be empty, gemini, gemini:MODEL, openai:MODEL, or bedrock:ID (an id, not an ARN)
    Description: The fallback model, as bedrock:MODEL, gemini[:MODEL] or openai:MODEL. Empty for none.
  LlmBaseUrl:
    Type: String
    Default: ""
    Description: The base URL of an OpenAI-compatible server.
  LlmSecretArn:
    Type: String
    Default: ""
    AllowedPattern: "^(|arn:[a-z-]+:secretsmanager:[^*?]+)$"
    Description: The full ARN of the Secrets Manager secret that holds the model's API key.
  UserAgent:
    Type: String
    Default: ""
    Description: The user agent that sites see. Empty for pagefacts' own.
  ObeyRobots:
    Type: String
    Default: "true"
    AllowedValues: ["true", "false"]
    Description: Whether robots.txt is obeyed.
  AllowHosts:
    Type: String
    Default: ""
    Description: Non-public hosts that may be fetched, as comma-separated host or host:port.
  Proxy:
    Type: String
    Default: ""
    NoEcho: true
    Description: The URL of an outbound proxy.
  ApiKeySecret:
    Type: String
    Default: ""
    AllowedPattern: "^(|[A-Za-z0-9/_+=.@-]+|arn:[a-z-]+:secretsmanager:[^*?]+)$"
    ConstraintDescription: must be empty, or a secret's name or full ARN
    Description: The name or full ARN of a Secrets Manager secret of API keys. Empty for no way in by key.
  ApiRateLimit:
    Type: Number
    Default: 5
    MinValue: 1
    Description: Requests a second that each route accepts.
  ApiBurstLimit:
    Type: Number
    Default: 10
    MinValue: 1
    Description: Requests that each route accepts in a burst.
  BatchWorkers:
    Type: Number
    Default: 2
    MinValue: 2
    MaxValue: 1000
    Description: >-
      Batch workers at once. Each may hold one render, so jobs use up to twice this of the account's Lambda
      concurrency, plus two splitters and two closers. The default leaves the API two of a new account's 10.
  GroupsPerSite:
    Type: Number
    Default: 2
    MinValue: 1
    MaxValue: 100
    Description: Batch workers that may fetch from one site at once, over all jobs.
  FetchesPerWorker:
    Type: Number
    Default: 4
    MinValue: 1
    MaxValue: 32
    Description: Pages that one batch worker fetches at once. A site sees GroupsPerSite times this many requests.
  ResultsRetentionDays:
    Type: Number
    Default: 90
    MinValue: 7
    Description: Days after which batch results are deleted.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365]
    Description: Days that logs are kept.
  AlarmEmail:
    Type: String
    Default: ""
    Description: An address to subscribe to the alarm topic.

Conditions:
  UsesBedrock: !Equals [!Select [0, !Split [":", !Ref Llm]], bedrock]
  HasLlmSecret: !Not [!Equals [!Ref LlmSecretArn, ""]]
  HasApiKeys: !Not [!Equals [!Ref ApiKeySecret, ""]]
  ApiKeySecretIsArn: !Equals [!Select [0, !Split [":", !Ref ApiKeySecret]], arn]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Globals:
  Function:
    Architectures: [x86_64]
    Environment:
      Variables:
        PAGEFACTS_USER_AGENT: !Ref UserAgent
        PAGEFACTS_OBEY_ROBOTS: !Ref ObeyRobots
        PAGEFACTS_ALLOW_HOSTS: !Ref AllowHosts
        PAGEFACTS_PROXY: !Ref Proxy
        POWERTOOLS_METRICS_NAMESPACE: !Sub pagefacts/${AWS::StackName}
        # The learner's matrices are small, and idle threads spin on the function's one core.
        OPENBLAS_NUM_THREADS: "1"

Resources:
  EngineLayer:
    Type: AWS::Serverless::LayerVersion
    Properties:
      Description: The pagefacts library and its dependencies
      ContentUri: layers/engine
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [x86_64]
      RetentionPolicy: Delete
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: x86_64

  # ---- Data. All of it outlives the stack.

  PlansTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: etld1, AttributeType: S}
        - {AttributeName: schema_hash, AttributeType: S}
      KeySchema:
        - {AttributeName: etld1, KeyType: HASH}
        - {AttributeName: schema_hash, KeyType: RANGE}
      TimeToLiveSpecification: {AttributeName: expires_at, Enabled: true}
      # Plans taught by example cannot be learned again from the page alone.
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  JobsTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      TimeToLiveSpecification: {AttributeName: expires_at, Enabled: true}

  DropBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    # S3 checks that it may send to the queue when the notification is set.
    DependsOn: DropQueuePolicy
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      # A job keeps reading the version that started it, even if the key is uploaded again.
      VersioningConfiguration: {Status: Enabled}
      LifecycleConfiguration:
        Rules:
          # Current objects stay: schema.json and a nightly manifest are read again and again.
          - Id: old-versions
            Status: Enabled
            NoncurrentVersionExpiration: {NoncurrentDays: 30}
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}
            ExpiredObjectDeleteMarker: true
      NotificationConfiguration:
        QueueConfigurations:
          - {Event: "s3:ObjectCreated:*", Queue: !GetAtt DropQueue.Arn}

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
      LifecycleConfiguration:
        Rules:
          - Id: old-results
            Status: Enabled
            ExpirationInDays: !Ref ResultsRetentionDays
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}

  # What running jobs keep between steps. It is apart from the results, since a job's options may hold cookies.
  WorkBucket:
    Type: AWS::S3::Bucket
    # CloudFormation cannot delete a bucket that holds anything.
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules:
          - {Id: old-work, Status: Enabled, ExpirationInDays: 30}

  DropBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref DropBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: "s3:*"
            Resource: [!GetAtt DropBucket.Arn, !Sub "${DropBucket.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  ResultsBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref ResultsBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: "s3:*"
            Resource: [!GetAtt ResultsBucket.Arn, !Sub "${ResultsBucket.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  WorkBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref WorkBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: "s3:*"
            Resource: [!GetAtt WorkBucket.Arn, !Sub "${WorkBucket.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  # ---- The API

  HttpApi:
    Type: AWS::Serverless::HttpApi
    Properties:
      Auth: {EnableIamAuthorizer: true, DefaultAuthorizer: AWS_IAM}
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref ApiRateLimit
        ThrottlingBurstLimit: !Ref ApiBurstLimit
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        Format: >-
          {"correlation_id":"$context.requestId","route":"$context.routeKey","status":"$context.status",
          "caller":"$context.identity.userArn","latency_ms":"$context.responseLatency",
          "error":"$context.integrationErrorMessage"}

  ApiFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/api
      Handler: handler.handler
      Runtime: python3.13
      Layers: [!Ref EngineLayer]
      # One whole vCPU.
      MemorySize: 1769
      Timeout: 29
      Role: !GetAtt ApiRole.Arn
      LoggingConfig: {LogGroup: !Ref ApiLogs}
      Environment:
        Variables:
          PAGEFACTS_PLANS_TABLE: !Ref PlansTable
          PAGEFACTS_JOBS_TABLE: !Ref JobsTable
          PAGEFACTS_RENDER_FUNCTION: !Ref RenderFunction
          PAGEFACTS_LLM: !Ref Llm
          PAGEFACTS_LLM_BASE_URL: !Ref LlmBaseUrl
          PAGEFACTS_LLM_SECRET: !Ref LlmSecretArn
          # Empty on AWS. sam-local.json sets it, and can only set a variable that is declared.
          PAGEFACTS_CACHE_PATH: ""
      Events:
        Records:
          Type: HttpApi
          Properties: {ApiId: !Ref HttpApi, Method: POST, Path: /api/records}
        Extract:
          Type: HttpApi
          Properties: {ApiId: !Ref HttpApi, Method: POST, Path: /api/extract}
        Suggest:
          Type: HttpApi
          Properties: {ApiId: !Ref HttpApi, Method: POST, Path: /api/suggest}
        Jobs:
          Type: HttpApi
          Properties: {ApiId: !Ref HttpApi, Method: GET, Path: /api/jobs}
        Lessons:
          Type: HttpApi
          Properties: {ApiId: !Ref HttpApi, Method: GET, Path: /api/lessons}
        ImportLessons:
          Type: HttpApi
          Properties: {ApiId: !Ref HttpApi, Method: POST, Path: /api/lessons}
        ForgetLessons:
          Type: HttpApi
          Properties: {ApiId: !Ref HttpApi, Method: POST, Path: /api/lessons/forget}
        OpenApi:
          Type: HttpApi
          Properties: {ApiId: !Ref HttpApi, Method: GET, Path: /api/openapi.json}

  RenderFunction:
    Type: AWS::Serverless::Function
    Properties:
      PackageType: Image
      # A render with a site's credentials runs only where no other site's page has.
      TenancyConfig: {TenantIsolationMode: PER_TENANT}
      MemorySize: 2048
      Timeout: 60
      Role: !GetAtt RenderRole.Arn
      LoggingConfig: {LogGroup: !Ref RenderLogs}
    Metadata:
      DockerContext: .
      Dockerfile: functions/render/Dockerfile

  # ---- The same routes by API key. SAM's events cannot be conditional, so these are written out.

  KeyApi:
    Type: AWS::ApiGatewayV2::Api
    Condition: HasApiKeys
    Properties: {Name: !Sub "${AWS::StackName}-keys", ProtocolType: HTTP}

  KeyApiStage:
    Type: AWS::ApiGatewayV2::Stage
    Condition: HasApiKeys
    Properties:
      ApiId: !Ref KeyApi
      StageName: $default
      AutoDeploy: true
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref ApiRateLimit
        ThrottlingBurstLimit: !Ref ApiBurstLimit
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        Format: >-
          {"correlation_id":"$context.requestId","route":"$context.routeKey","status":"$context.status",
          "key":"$context.authorizer.key","ip":"$context.identity.sourceIp","latency_ms":"$context.responseLatency",
          "error":"$context.integrationErrorMessage","key_error":"$context.authorizer.error"}

  KeyApiRoute:
    Type: AWS::ApiGatewayV2::Route
    Condition: HasApiKeys
    Properties:
      ApiId: !Ref KeyApi
      RouteKey: ANY /api/{route+}
      AuthorizationType: CUSTOM
      AuthorizerId: !Ref KeyApiAuthorizer
      Target: !Sub integrations/${KeyApiIntegration}

  KeyApiAuthorizer:
    Type: AWS::ApiGatewayV2::Authorizer
    Condition: HasApiKeys
    Properties:
      ApiId: !Ref KeyApi
      Name: keys
      AuthorizerType: REQUEST
      AuthorizerUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${KeyCheckFunction.Arn}/invocations
      AuthorizerPayloadFormatVersion: "2.0"
      EnableSimpleResponses: true
      IdentitySource: [$request.header.Authorization]
      # With the 30 seconds for which the function keeps the secret, a change to it holds within a minute.
      AuthorizerResultTtlInSeconds: 30

  KeyApiIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Condition: HasApiKeys
    Properties:
      ApiId: !Ref KeyApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !GetAtt ApiFunction.Arn
      PayloadFormatVersion: "2.0"

  KeyApiPermission:
    Type: AWS::Lambda::Permission
    Condition: HasApiKeys
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref ApiFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${KeyApi}/*/*/api/*

  KeyCheckPermission:
    Type: AWS::Lambda::Permission
    Condition: HasApiKeys
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref KeyCheckFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${KeyApi}/authorizers/${KeyApiAuthorizer}

  # A function of its own, so that a caller without a key never reaches the one that fetches pages.
  KeyCheckFunction:
    Type: AWS::Serverless::Function
    Condition: HasApiKeys
    Properties:
      CodeUri: functions/key_check
      Handler: handler.handler
      Runtime: python3.13
      Layers: [!Ref EngineLayer]
      MemorySize: 512
      Timeout: 9
      Role: !GetAtt KeyCheckRole.Arn
      LoggingConfig: {LogGroup: !Ref KeyCheckLogs}
      Environment:
        Variables:
          PAGEFACTS_API_KEY_SECRET: !Ref ApiKeySecret
          AWS_ENDPOINT_URL: ""  # For sam-local.json.

  # ---- Batch. Each visibility timeout is six times its function's timeout, as Lambda advises.

  DropQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 5400
      # Shorter than in the dead-letter queue, where a message keeps its age.
      MessageRetentionPeriod: 604800
      # The splitter tries five times, and spends the other receives on closing the job as failed.
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DropDeadLetterQueue.Arn, maxReceiveCount: 10}

  DropDeadLetterQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 1800
      MessageRetentionPeriod: 1209600

  DropQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref DropQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: s3.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt DropQueue.Arn
            # Naming the bucket here would be circular: it cannot be made before this policy.
            Condition: {StringEquals: {"aws:SourceAccount": !Ref "AWS::AccountId"}}

  WorkQueue:
    Type: AWS::SQS::Queue
    Properties:
      # The name that CloudFormation would make up for a FIFO queue can pass SQS's 80 characters.
      QueueName: !Sub ${AWS::StackName}-work.fifo
      FifoQueue: true
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      SqsManagedSseEnabled: true
      VisibilityTimeout: 1080
      MessageRetentionPeriod: 1209600
      # A chunk that waits for its site is handed back, which counts as a receive; the worker renews it at the fifth.
      RedrivePolicy: {deadLetterTargetArn: !GetAtt WorkDeadLetterQueue.Arn, maxReceiveCount: 10}

  WorkDeadLetterQueue:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-work-dead-letter.fifo
      FifoQueue: true
      SqsManagedSseEnabled: true
      VisibilityTimeout: 1800
      MessageRetentionPeriod: 1209600

  BatchSplitFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/batch_split
      Handler: handler.handler
      Runtime: python3.13
      Layers: [!Ref EngineLayer]
      # Comparing two large jobs takes a whole core and minutes, and their records wait on disk.
      MemorySize: 1769
      Timeout: 900
      EphemeralStorage: {Size: 10240}
      # It queues its own continuation when time runs short.
      RecursiveLoop: Allow
      Role: !GetAtt BatchSplitRole.Arn
      LoggingConfig: {LogGroup: !Ref BatchSplitLogs}
      Environment:
        Variables:
          PAGEFACTS_JOBS_TABLE: !Ref JobsTable
          PAGEFACTS_DROP_BUCKET: !Ref DropBucket
          PAGEFACTS_RESULTS_BUCKET: !Ref ResultsBucket
          PAGEFACTS_WORK_BUCKET: !Ref WorkBucket
          AWS_ENDPOINT_URL: ""  # For sam-local.json.
          PAGEFACTS_DROP_QUEUE: !Ref DropQueue
          PAGEFACTS_WORK_QUEUE: !Ref WorkQueue
          PAGEFACTS_GROUPS_PER_SITE: !Ref GroupsPerSite
      Events:
        Drops:
          Type: SQS
          Properties:
            Queue: !GetAtt DropQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 2}

  BatchWorkFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/batch_work
      Handler: handler.handler
      Runtime: python3.13
      Layers: [!Ref EngineLayer]
      MemorySize: 1024
      Timeout: 180
      # It queues what is left of a chunk that must wait.
      RecursiveLoop: Allow
      Role: !GetAtt BatchWorkRole.Arn
      LoggingConfig: {LogGroup: !Ref BatchWorkLogs}
      Environment:
        Variables:
          PAGEFACTS_JOBS_TABLE: !Ref JobsTable
          PAGEFACTS_DROP_BUCKET: !Ref DropBucket
          PAGEFACTS_RESULTS_BUCKET: !Ref ResultsBucket
          PAGEFACTS_WORK_BUCKET: !Ref WorkBucket
          AWS_ENDPOINT_URL: ""  # For sam-local.json.
          PAGEFACTS_DROP_QUEUE: !Ref DropQueue
          PAGEFACTS_WORK_QUEUE: !Ref WorkQueue
          # With a heap for each thread, the memory of one large page would not serve the next.
          MALLOC_ARENA_MAX: "1"
          PAGEFACTS_FETCHES_PER_WORKER: !Ref FetchesPerWorker
          PAGEFACTS_PLANS_TABLE: !Ref PlansTable
          PAGEFACTS_RENDER_FUNCTION: !Ref RenderFunction
          PAGEFACTS_LLM: !Ref Llm
          PAGEFACTS_LLM_BASE_URL: !Ref LlmBaseUrl
          PAGEFACTS_LLM_SECRET: !Ref LlmSecretArn
      Events:
        Chunks:
          Type: SQS
          Properties:
            Queue: !GetAtt WorkQueue.Arn
            # In a larger FIFO batch, one chunk's failure would count against those behind it.
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !Ref BatchWorkers}

  # Closes out the chunks that reach the dead-letter queue, so that every job finishes. It fetches nothing.
  BatchCloseFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/batch_close
      Handler: handler.handler
      Runtime: python3.13
      Layers: [!Ref EngineLayer]
      MemorySize: 2048
      Timeout: 300
      # The stages of one job lead from queue to queue, and through this function more than once.
      RecursiveLoop: Allow
      Role: !GetAtt BatchCloseRole.Arn
      LoggingConfig: {LogGroup: !Ref BatchCloseLogs}
      Environment:
        Variables:
          PAGEFACTS_JOBS_TABLE: !Ref JobsTable
          PAGEFACTS_DROP_BUCKET: !Ref DropBucket
          PAGEFACTS_RESULTS_BUCKET: !Ref ResultsBucket
          PAGEFACTS_WORK_BUCKET: !Ref WorkBucket
          AWS_ENDPOINT_URL: ""  # For sam-local.json.
          PAGEFACTS_DROP_QUEUE: !Ref DropQueue
      Events:
        DeadChunks:
          Type: SQS
          Properties:
            Queue: !GetAtt WorkDeadLetterQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 2}

  # ---- Permissions. The roles are written out, because those that SAM generates may read every queue and log group.

  ExtractionPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: What extracting a page takes. The plan cache, the renderer, and the model if there is one.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:UpdateItem]
            Resource: !GetAtt PlansTable.Arn
          - Effect: Allow
            Action: lambda:InvokeFunction
            Resource: !GetAtt RenderFunction.Arn
          - !If
            - HasLlmSecret
            - {Effect: Allow, Action: secretsmanager:GetSecretValue, Resource: !Ref LlmSecretArn}
            - !Ref AWS::NoValue
          - !If
            - UsesBedrock
            - Effect: Allow
              Action: bedrock:InvokeModel
              Resource:
                - !Sub
                  - arn:${AWS::Partition}:bedrock:${AWS::Region}::foundation-model/${Model}
                  - Model: !Join ["", !Split ["bedrock:", !Ref Llm]]
                - !Sub
                  - arn:${AWS::Partition}:bedrock:${AWS::Region}:${AWS::AccountId}:inference-profile/${Model}
                  - Model: !Join ["", !Split ["bedrock:", !Ref Llm]]
                # Bedrock also checks some calls against the account's default project.
                - !Sub arn:${AWS::Partition}:bedrock:${AWS::Region}:${AWS::AccountId}:project/default
            - !Ref AWS::NoValue
          # An inference profile passes the call on to its model, in any of its regions.
          - !If
            - UsesBedrock
            - Effect: Allow
              Action: bedrock:InvokeModel
              Resource: !Sub arn:${AWS::Partition}:bedrock:*::foundation-model/*
              Condition:
                StringEquals:
                  bedrock:InferenceProfileArn: !Sub
                    - arn:${AWS::Partition}:bedrock:${AWS::Region}:${AWS::AccountId}:inference-profile/${Model}
                    - Model: !Join ["", !Split ["bedrock:", !Ref Llm]]
            - !Ref AWS::NoValue

  ApiRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}]
      ManagedPolicyArns: [!Ref ExtractionPolicy]
      Policies:
        - PolicyName: api
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - {Effect: Allow, Action: [logs:CreateLogStream, logs:PutLogEvents], Resource: !GetAtt ApiLogs.Arn}
              - {Effect: Allow, Action: [dynamodb:GetItem], Resource: !GetAtt JobsTable.Arn}

  KeyCheckRole:
    Type: AWS::IAM::Role
    Condition: HasApiKeys
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}]
      Policies:
        - PolicyName: key-check
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - {Effect: Allow, Action: [logs:CreateLogStream, logs:PutLogEvents], Resource: !GetAtt KeyCheckLogs.Arn}
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                # Secrets Manager ends a secret's ARN with six characters of its own.
                Resource: !If
                  - ApiKeySecretIsArn
                  - !Ref ApiKeySecret
                  - !Sub arn:${AWS::Partition}:secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:${ApiKeySecret}-??????

  # Chromium runs other people's scripts with no sandbox, so this role can write its own log and nothing else.
  RenderRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}]
      Policies:
        - PolicyName: render
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - {Effect: Allow, Action: [logs:CreateLogStream, logs:PutLogEvents], Resource: !GetAtt RenderLogs.Arn}

  JobsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: What advancing a job takes. Any batch function may be the one that finishes it.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:UpdateItem, dynamodb:Query]
            Resource: !GetAtt JobsTable.Arn
          - Effect: Allow
            Action: [s3:GetObject, s3:PutObject, s3:AbortMultipartUpload]
            Resource: [!Sub "${ResultsBucket.Arn}/*", !Sub "${WorkBucket.Arn}/*"]
          # The end of a stage hands the job back to the splitter.
          - {Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt DropQueue.Arn}
          # Without this, S3 answers 403 rather than 404 for an object that is not there.
          - {Effect: Allow, Action: s3:ListBucket, Resource: !GetAtt WorkBucket.Arn}
          - Effect: Allow
            Action: events:PutEvents
            Resource: !Sub arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:event-bus/default

  BatchSplitRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}]
      ManagedPolicyArns: [!Ref JobsPolicy]
      Policies:
        - PolicyName: batch-split
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - {Effect: Allow, Action: [logs:CreateLogStream, logs:PutLogEvents], Resource: !GetAtt BatchSplitLogs.Arn}
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ChangeMessageVisibility]
                Resource: !GetAtt DropQueue.Arn
              - {Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt WorkQueue.Arn}
              - {Effect: Allow, Action: [s3:GetObject, s3:GetObjectVersion], Resource: !Sub "${DropBucket.Arn}/*"}
              - {Effect: Allow, Action: [s3:ListBucket, s3:ListBucketVersions], Resource: !GetAtt DropBucket.Arn}
              - {Effect: Allow, Action: s3:ListBucket, Resource: !GetAtt ResultsBucket.Arn}

  BatchWorkRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}]
      ManagedPolicyArns: [!Ref JobsPolicy, !Ref ExtractionPolicy]
      Policies:
        - PolicyName: batch-work
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - {Effect: Allow, Action: [logs:CreateLogStream, logs:PutLogEvents], Resource: !GetAtt BatchWorkLogs.Arn}
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ChangeMessageVisibility]
                Resource: !GetAtt WorkQueue.Arn
              - {Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt WorkQueue.Arn}
              - {Effect: Allow, Action: s3:GetObjectVersion, Resource: !Sub "${DropBucket.Arn}/*"}
              - {Effect: Allow, Action: [s3:ListBucket, s3:ListBucketVersions], Resource: !GetAtt DropBucket.Arn}

  BatchCloseRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}]
      ManagedPolicyArns: [!Ref JobsPolicy]
      Policies:
        - PolicyName: batch-close
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - {Effect: Allow, Action: [logs:CreateLogStream, logs:PutLogEvents], Resource: !GetAtt BatchCloseLogs.Arn}
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ChangeMessageVisibility]
                Resource: !GetAtt WorkDeadLetterQueue.Arn

  # ---- Operations

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}
  ApiLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}
  KeyCheckLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasApiKeys
    Properties: {RetentionInDays: !Ref LogRetentionDays}
  RenderLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}
  BatchSplitLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}
  BatchWorkLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}
  BatchCloseLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  AlarmTopic:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties: {TopicArn: !Ref AlarmTopic, Protocol: email, Endpoint: !Ref AlarmEmail}

  # API Gateway's 5xx count is of no use here: it includes the 502 given for a site that is down.
  ApiFaultAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answered 500 internal_error, which is a bug in pagefacts.
      Namespace: !Sub pagefacts/${AWS::StackName}
      MetricName: Faults
      Dimensions: [{Name: service, Value: api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  ApiCrashAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API function ran out of time or memory, or failed to start.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref ApiFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  ApiThrottleAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The account's Lambda concurrency has turned API calls away for ten minutes.
      Namespace: AWS/Lambda
      MetricName: Throttles
      Dimensions: [{Name: FunctionName, Value: !Ref ApiFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  CacheFailureAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API has been failing to use the selector cache for ten minutes, and learns each page anew.
      Namespace: !Sub pagefacts/${AWS::StackName}
      MetricName: CacheFailures
      Dimensions: [{Name: service, Value: api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  RenderCrashAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The render function has been crashing for fifteen minutes.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref RenderFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  SplitFaultAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A dropped object could not be split, and its job was closed as failed.
      Namespace: !Sub pagefacts/${AWS::StackName}
      MetricName: Faults
      Dimensions: [{Name: service, Value: split}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  DropDeadLetterAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The splitter could not even close a job as failed. Mend the cause, then redrive the queue.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DropDeadLetterQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  # This queue is drained at once, and a redrive does not count as a send, so its alarm watches receives.
  WorkDeadLetterAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A chunk could not be processed, and its open pages were closed out as errors.
      Namespace: AWS/SQS
      MetricName: NumberOfMessagesReceived
      Dimensions: [{Name: QueueName, Value: !GetAtt WorkDeadLetterQueue.QueueName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  BacklogAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A chunk has waited three days. SQS drops it after fourteen, so raise BatchWorkers.
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt WorkQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 259200
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 8, "properties": {
            "title": "Pages and errors", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["pagefacts/${AWS::StackName}", "Pages", "service", "api"],
              ["pagefacts/${AWS::StackName}", "Pages", "service", "batch"],
              ["pagefacts/${AWS::StackName}", "Errors", "service", "api"],
              ["pagefacts/${AWS::StackName}", "Errors", "service", "batch"],
              ["pagefacts/${AWS::StackName}", "Faults", "service", "api"],
              ["pagefacts/${AWS::StackName}", "Faults", "service", "batch"]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Selector cache", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["pagefacts/${AWS::StackName}", "CacheHits", "service", "api"],
              ["pagefacts/${AWS::StackName}", "CacheHits", "service", "batch"],
              ["pagefacts/${AWS::StackName}", "CacheMisses", "service", "api"],
              ["pagefacts/${AWS::StackName}", "CacheMisses", "service", "batch"],
              ["pagefacts/${AWS::StackName}", "Relearns", "service", "api"],
              ["pagefacts/${AWS::StackName}", "Relearns", "service", "batch"]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "What costs money", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["pagefacts/${AWS::StackName}", "Renders", "service", "api"],
              ["pagefacts/${AWS::StackName}", "Renders", "service", "batch"],
              ["pagefacts/${AWS::StackName}", "ModelCalls", "service", "api"],
              ["pagefacts/${AWS::StackName}", "ModelCalls", "service", "batch"]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "API latency, 95th percentile (ms)", "region": "${AWS::Region}", "stat": "p95", "metrics": [
              ["AWS/ApiGateway", "Latency", "ApiId", "${HttpApi}"]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Lambda concurrency", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
              ["AWS/Lambda", "ConcurrentExecutions", "FunctionName", "${ApiFunction}"],
              ["AWS/Lambda", "ConcurrentExecutions", "FunctionName", "${RenderFunction}"],
              ["AWS/Lambda", "ConcurrentExecutions", "FunctionName", "${BatchSplitFunction}"],
              ["AWS/Lambda", "ConcurrentExecutions", "FunctionName", "${BatchWorkFunction}"]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Batch backlog", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
              ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${DropQueue.QueueName}"],
              ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${WorkQueue.QueueName}"]]}}
        ]}

Outputs:
  ApiUrl:
    Description: The endpoint, for pagefacts --endpoint or any SigV4 client
    Value: !Sub https://${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  KeyApiUrl:
    Condition: HasApiKeys
    Description: The endpoint for callers with an API key
    Value: !Sub https://${KeyApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  ApiArn:
    Description: The resource on which a caller needs execute-api:Invoke
    Value: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${HttpApi}/*
  DropBucket:
    Description: Where a manifest or a saved page starts a job
    Value: !Ref DropBucket
  ResultsBucket:
    Description: Where jobs leave their results
    Value: !Ref ResultsBucket
  PlansTable:
    Description: The selector cache
    Value: !Ref PlansTable
  JobsTable:
    Description: The progress of jobs
    Value: !Ref JobsTable
  AlarmTopic:
    Description: The SNS topic that every alarm notifies
    Value: !Ref AlarmTopic
  Dashboard:
    Description: The name of the CloudWatch dashboard
    Value: !Ref Dashboard
