version: v2
lint:
  use:
    - BASIC
  except:
    - PACKAGE_DIRECTORY_MATCH
breaking:
  use:
    - WIRE
