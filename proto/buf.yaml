version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
breaking:
  use:
    - FILE
  # Release 1 had no go_package, so no Go code was generated from it.
  except:
    - FILE_SAME_GO_PACKAGE
