"""The core of Foreword. It imports no Qt."""
