"""What a lake in an S3 bucket needs. Only `storage` and `catalog` come here, and only for one."""
