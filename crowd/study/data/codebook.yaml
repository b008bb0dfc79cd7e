# The columns of each exported file, in order, with their meaning.
answers.csv:
  person: &person A pseudonym. It is the same in every file of this study, and in no other study.
  service: &service The made-up service that asks.
  purpose: &purpose What it wants the data for.
  data: &data The data types that it wants, with | between them.
  retention_days: &retention How long it keeps them. Blank is not stated; forever has no end.
  third_party: &third_party Whether it passes them on. Blank is not stated.
  level: &level For sensor readings, the detail, from 1 (raw) to 5 (one value a day).
  reward: &reward The money that it offers per day.
  context: &context Other facts about the request, as name=value with | between them.
  answer: Whether the participant accepts (yes, maybe or no). One row for each learning or test request of those analysed.
  preference_purpose: The purpose that their preference allows.
  preference_data: The data types that it allows.
  preference_retention_days: The longest retention that it allows.
  preference_third_party: Whether it allows passing data on.
  preference_level: The finest level that it allows. Blank says nothing of readings.
  preference_except_data: The data types that it leaves out.
responses.csv:
  person: *person
  condition: &condition The condition that they were assigned to.
  step: The place in their sequence, from 1. One row for each learning or test request of those analysed.
  item: The request's number among the study's own, from 1.
  point: The raw answer on the scale.
  answer: What the answer counts as (yes, maybe or no).
  accepted: 1 for a yes, and 0 otherwise.
  seconds: &seconds The time since their last response, by the server's clock.
questionnaire.csv:
  person: *person
  condition: *condition
  analysed: Whether the report counts them. One row for everyone who replied.
participants.csv:
  person: *person
  condition: *condition
  platform_id: Their id on the platform. Blank on an open link, or once it is deleted.
  state: One of still answering, dropped out, finished and withdrawn.
  paid: Whether they are due their pay. Blank on an open link without a completion code.
  unpaid_because: Why not.
  analysed: Whether the report counts them.
  excluded_because: The first reason why not.
  answered: How many steps they answered.
  seconds: The time for all steps, breaks included, without the wait for the models.
  median_seconds: The median time for a learning request.
  failed_checks: How many attention checks they failed.
  matching_repeats: How many repeats matched their first answer.
  consistent: Whether at least two thirds of the repeats matched.
steps.csv:
  person: *person
  step: The place in their sequence, from 1. One row for each answered step, of everyone.
  phase: One of learning, check, test (a new request), repeat, rating (of a decision) and summary (of how much the whole assistant settled).
  request: Steps of one person that show the same request share this number.
  service: *service
  purpose: *purpose
  data: *data
  retention_days: *retention
  third_party: *third_party
  level: *level
  reward: *reward
  context: *context
  model: In a rating, the model that decided, or own for their earlier answer.
  shown: In a rating, the decision (yes accepts, maybe asks, no rejects). In a check, the button or point named. In the summary, how many requests were settled.
  reasons: In a rating, the reasons that were shown.
  response: The button pressed, as yes, maybe or no. In a rating or the summary it says whether they are satisfied.
  point: The raw answer on the scale, from 1.
  seconds: *seconds
predictions.csv:
  person: *person
  request: As in steps.csv.
  model: The model, fitted to this person's learning answers.
  held_out: Whether the model was fitted without this request.
  decision: The answer that the model finds likeliest. For the whole assistant, yes accepts, maybe asks and no rejects.
  own_answer: The participant's first answer to the request. Blank if they were not asked.
