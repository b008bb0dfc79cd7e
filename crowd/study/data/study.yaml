# A study. Only name, title and consent are required; the other values are the defaults.
# This one compares models on generated requests.
name: pilot
title: Which data requests would you accept?
consent: |
  We study how people decide about requests for their personal data.
  You will judge made-up requests. We never ask for the data itself.
  We keep your answers and how long each took, and publish them without your id.
  Taking part is voluntary, and you can withdraw at any time.

platform: open_link   # prolific, microworkers, microworkers_hire_group, sona, connect, personal_links
places: 160
seed: 0

protocol: blind       # or paper
preference: assigned  # or stated
questions: 50
decisions_per_model: 4
repeats: 3

# To ask about your own vignettes, delete the five settings above and start from these lines.
# requests:
#   template: Your smart speaker sends your {data} to {recipient}.
#   factors:
#     data: [shopping list, voice recordings]
#     recipient: [its maker, an advertiser]
# scale: five_point
