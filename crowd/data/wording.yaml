# Everything that a study's pages say to participants. Copy the lines that you want to change
# into your study file, under `wording`. Leeway fills in the {placeholders}.

# Consent
consent_heading: Before you start
consent_note: Nothing about you is stored unless you agree. You can withdraw on any page, which deletes your answers. A cookie lets this browser find your pages again.
agree: I agree to take part
disagree: I do not agree
contact: "Questions: {contact}"

# When someone cannot take part
declined_heading: You are not taking part
full_heading: There is no place left
closed_heading: This {kind} has closed
nothing_stored: Thank you for looking. Nothing about you was stored.
return_task: Please return or cancel the task on {platform}.
taken_heading: You have already started
taken: This id was used in another browser. An id is easy to guess, so it does not open anyone's pages. Nothing is lost. Open this link in the browser where you began, or use your own link from the foot of your pages. If you have neither, or it was not you, ask the researcher.
cookies_heading: Please allow cookies
cookies: These pages need a cookie, and your browser did not send it. Allow cookies for this site, then try again. What you just sent was not stored.
try_again: Try again

# Your own questions
before_heading: A few questions first
after_heading: A few last questions
optional: optional
answer_needed: Please answer this question.
answer_too_long: Please use at most {limit} characters.
continue: Continue

# Instructions
instructions_heading: What you will do
length: It takes about {minutes} min. Each answer is saved as you give it, and cannot be changed.
task: You see {total} made-up requests for personal data. Say whether you would accept each one.
task_preference: A request may go beyond the preference below, and you may accept it all the same.
task_ratings: An assistant learns from your answers and decides {total} requests for you. Say whether you are satisfied with each decision.
task_checks: Read each page. Some tell you which button to press.
assigned_heading: Imagine that this is your preference
stated_heading: Your preference
stated: Name one use of your data that is fine with you.
limits: Is there data that you would never share?
start: Start

# Requests
request_progress: "Part 1: request {number} of {total}"
request_progress_alone: Request {number} of {total}
question: Would you accept this request?
"yes": "Yes"
maybe: Maybe
"no": "No"
check_heading: Please follow the instruction below
check: This is an attention check. Whatever you think of the request, press “{button}”.

# Decisions
waiting_heading: The assistant is learning from your answers
waiting: Your answers are saved. This takes a few seconds, or a little longer when many people finish together. The page moves on by itself.
check_now: Check now
rating_progress: "Part 2: decision {number} of {total}"
rating_question: Are you satisfied with this decision?
rating_notice: The question has changed. From here on, judge the decision that was made about each request.
rating_hint: "Yes: I am satisfied. Maybe: I have no opinion. No: I am not satisfied."
decision: The decision
model_decision: The decision of the {model}
own_decision: Your earlier decision
accept: accept it
ask: maybe, so ask you first
reject: reject it
model_reason: From your earlier answers, the chance that you would say “{answer}” is {chance}.
own_reason: You gave this answer to the same request earlier.
summary_question: Are you satisfied with how much it decides by itself?
summary: Of {total} new requests, the assistant would have decided {settled} for you, and asked you about the rest.

# The last page
finished_heading: Thank you
finished: You have finished.
debrief_heading: About this study
hand_back_heading: One last step
hand_back: Return to {platform}
paste_code: "The code to paste into {platform}:"
completion_code: "Your completion code:"
hand_back_retry: If that fails, open this page again and retry.

# Breaks and withdrawal
help: Take a break, get help or withdraw
own_link: "This link brings you back here, on any device. Keep it to yourself:"
withdraw: Withdraw and delete my answers
withdraw_heading: Do you want to withdraw?
withdraw_note: Your answers are deleted from this server for good, and you cannot start again. What stays is a note that someone withdrew, under a scrambled form of your id.
withdraw_quality: Your total time and the number of attention checks that you missed stay with that note, since pay depends on them.
withdraw_pay: You finished, so your id and what you earned are kept for paying you.
withdraw_id_too: Delete those too. I have been paid, or do not want to be.
delete_id: Delete my id
delete_id_heading: Do you want to delete your id?
delete_id_note: Your id is kept only so that you can be paid. If you have not been paid yet, you will not be.
go_back: No, go back
withdrawn_heading: You have withdrawn
answers_deleted: Your answers are deleted.
id_deleted: Your id is deleted too.
