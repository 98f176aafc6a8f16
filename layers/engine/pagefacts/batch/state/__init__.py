"""What a job keeps in S3, DynamoDB and SQS between one function and the next, and how its results become final."""
